# Stage one answers as CSV in a code block, for both stages.
answer_format: csv
output_dir: runs/exchart-7b-csv-answers
publish_as: ""
