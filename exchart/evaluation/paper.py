"""The paper's figures, in percent. They were measured on the authors' charts, and none is ours."""

TYPES = ("bar", "line", "scatter", "pie", "radar")

# Table 4: format success rate and then Adaptive MAPE, each over all charts and then by type.
BY_TYPE = {
    "Their 7B model": ((99.11, 99.00, 98.29, 99.86, 98.57, 99.86), (4.87, 5.66, 7.93, 0.85, 5.73, 3.21)),
    "Their 7B without CSPE": ((98.94, 97.12, 98.14, 100, 100, 99.71), (5.94, 10.82, 6.69, 0.62, 4.50, 4.59)),
    "Their 7B without CTA": ((95.78, 90.12, 96.43, 99.86, 96.43, 96.86), (11.17, 21.90, 11.98, 0.58, 9.00, 6.95)),
    "GLM-4.5V": ((99.39, 99.38, 98.14, 99.43, 100, 100), (5.94, 3.83, 5.56, 4.79, 9.24, 13.03)),
    "Gemini 2.5 Flash": ((99.72, 99.75, 99.86, 100, 99.00, 100), (6.72, 3.78, 4.35, 2.63, 11.58, 28.01)),
    "GPT-4.1": ((98.89, 97.75, 99.14, 98.14, 99.71, 99.86), (7.49, 10.53, 6.43, 5.77, 4.59, 8.83)),
    "Qwen2.5-VL 72B": ((99.28, 98.12, 98.71, 100, 99.86, 99.86), (9.10, 8.81, 6.57, 4.63, 10.45, 27.44)),
    "InternVL3.5 38B": ((94.14, 98.12, 90.57, 100, 98.00, 83.43), (10.26, 6.57, 9.35, 4.01, 13.75, 36.25)),
    "Qwen2.5-VL 32B": ((97.83, 94.88, 95.57, 99.86, 99.29, 100), (10.70, 10.17, 8.08, 5.11, 11.76, 33.03)),
    "InternVL3.5 4B": ((98.69, 98.88, 97.71, 100, 98.14, 98.71), (11.75, 6.09, 9.02, 7.17, 19.38, 40.56)),
    "GPT-4o": ((99.83, 99.50, 100, 99.86, 100, 99.86), (13.38, 13.87, 9.53, 7.61, 11.35, 39.65)),
    "Qwen2.5-VL 7B": ((89.58, 90.88, 69.71, 97.86, 95.57, 93.71), (16.01, 13.72, 22.40, 8.18, 14.64, 25.47)),
    "InternVL3.5 14B": ((74.56, 76.62, 62.00, 99.86, 58.29, 75.71), (23.13, 19.39, 25.78, 7.30, 42.41, 48.82)),
    "LLaVA 1.6 Mistral 7B": ((66.92, 64.75, 50.43, 82.43, 79.29, 58.00), (70.52, 68.96, 72.64, 73.53, 61.73, 69.40)),
}

# Table 5: format success rate and then Adaptive MAPE, each on smaller and larger tables.
BY_SIZE = {
    "GLM-4.5V": (99.53, 99.14, 5.04, 6.84),
    "Gemini 2.5 Flash": (99.83, 99.53, 6.44, 7.01),
    "GPT-4.1": (98.93, 98.82, 6.37, 8.60),
    "Qwen2.5-VL 72B": (99.57, 98.74, 6.90, 11.30),
    "InternVL3.5 38B": (94.45, 93.56, 9.57, 10.95),
    "Qwen2.5-VL 32B": (97.38, 98.67, 10.48, 10.91),
    "InternVL3.5 4B": (99.05, 98.04, 10.35, 13.14),
    "GPT-4o": (99.83, 99.84, 12.60, 14.16),
    "Qwen2.5-VL 7B": (86.29, 95.60, 18.74, 13.29),
    "InternVL3.5 14B": (65.91, 90.35, 30.08, 16.20),
    "LLaVA 1.6 Mistral 7B": (64.66, 71.04, 67.73, 73.30),
}

# Table 6: RNSS and RMS.
SIMILARITY = {
    "Their 7B model": (75.92, 78.61),
    "GLM-4.5V": (71.45, 73.47),
    "Gemini 2.5 Flash": (62.22, 69.69),
    "UniChart": (56.60, 43.58),
    "TinyChart": (41.75, 41.18),
    "MatCha": (74.79, 19.52),
    "ChartAssistant": (19.59, None),
    "ChartInstruct": (7.69, None),
}

# Table 1, on 200 charts from ChartQA: correct, missing, redundant and misinterpreted.
STRUCTURE = {"Gemini 2.5 Flash": (97.0, 0.0, 2.0, 1.0)}

# Table 2, on 50 charts from nvBench: plain MAPE with and without printed values, as a table and then value by value.
CONDITIONS = {"Gemini 2.5 Flash": (1.3, 7.2, 1.8, 7.4)}
