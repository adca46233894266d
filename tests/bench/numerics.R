# R's side of numerics.c: Rscript numerics.R JOB ROWS COLUMNS prints the job's seconds.
# Standard input is a row-major matrix of floats.
arguments <- commandArgs(TRUE)
size <- as.integer(arguments[2:3])
input <- file("stdin", "rb")
m <- matrix(readBin(input, "double", prod(size), size = 4), size[1], byrow = TRUE)
close(input)
seconds <- function(work) sum(system.time(work)[c("user.self", "sys.self")])
set.seed(1)
cat(switch(arguments[1],
  # The exact trace, R's default, takes time as the square of the size: minutes beyond the usual one.
  loess = seconds(loess(m[2, ] ~ m[1, ], trace.hat = if (size[2] > 1e5) "approximate" else "exact")),
  segmentation = {
    suppressMessages(library(DNAcopy))
    profile <- CNA(c(t(m)), rep(seq_len(size[1]), each = size[2]), rep(seq_len(size[2]), size[1]))
    seconds(segment(profile, verbose = 0))
  },
  lasso = {
    suppressMessages(library(glmnet))
    x <- m[, -1]
    seconds(glmnet(x, m[, 1], lambda = 0.05 * 0.002^((1:10) / 10)))
  },
  pca = {
    suppressMessages(library(irlba))
    seconds(irlba(m, 50, center = colMeans(m)))
  }
))
