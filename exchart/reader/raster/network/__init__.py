"""The main network looks at the whole picture, and gives a map of each part of a chart."""
