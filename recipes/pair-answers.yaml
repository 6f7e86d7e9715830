# Stage one answers as `(23.5, 47.8)`, for both stages. This is the default.
answer_format: pair
