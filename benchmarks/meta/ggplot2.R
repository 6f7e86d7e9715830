# Plots each study of samples.csv as <seed>.pdf and <seed>.png. The argument is the PNG's dots per inch.
suppressMessages(library(ggplot2))
samples <- read.csv("samples.csv")
for (dots in split(samples, samples$seed)) {
  set.seed(dots$seed[1])
  look <- dots$look[1]
  dots$label <- factor(dots$label, unique(dots$label))
  dots$key <- factor(dots$key, unique(dots$key))
  means <- unique(dots[c("key", "label", "mean", "arm")])
  grouped <- nlevels(dots$key) > 1
  dodge <- position_dodge(if (look == "points") 0.4 else 0.8)
  plot <- ggplot(means, aes(label, mean, group = key)) + labs(x = NULL, y = dots$outcome[1], fill = NULL, colour = NULL)
  if (grepl("bars", look)) {
    plot <- plot + if (grouped) geom_col(aes(fill = key), position = dodge, width = 0.75) else geom_col(fill = "grey70", width = 0.7)
  } else if (look == "points") {
    plot <- plot + if (grouped) geom_point(aes(colour = key), position = dodge, size = 2.5) else geom_point(size = 2.5)
  } else {
    plot <- plot + geom_errorbar(aes(ymin = mean, ymax = mean), width = 0.5)
  }
  plot <- plot + geom_errorbar(aes(ymin = mean - arm, ymax = mean + arm), position = dodge, width = 0.2)
  if (grepl("dots", look)) {
    plot <- plot + if (grouped) {
      geom_point(aes(y = value, fill = key), dots, position = position_jitterdodge(0.3, 0, 0.8, seed = 1), size = 1.2, show.legend = FALSE)
    } else {
      geom_point(aes(y = value), dots, position = position_jitter(0.2, 0, seed = 1), size = 1.2)
    }
  }
  plot <- plot + sample(list(theme_grey(), theme_bw(), theme_classic(), theme_minimal()), 1)[[1]]
  for (ending in c(".pdf", ".png")) {
    ggsave(paste0(dots$seed[1], ending), plot, width = 4.8, height = 3.4, dpi = as.numeric(commandArgs(TRUE)[1]), bg = "white")
  }
}
