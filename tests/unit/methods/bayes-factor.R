# Writes bayes-factor.tsv: Bayes factors by R's own quadrature. Run it in this folder with Rscript.

# log of the integral of N(x; h, sd) Beta(h; a, b), in pieces that are each smooth enough for integrate().
log_marginal <- function(x, sd, a, b) {
  density <- function(t) dnorm(x, exp(t), sd, log = TRUE) + dbeta(exp(t), a, b, log = TRUE) + t
  cuts <- c(seq(-120, -10, by = 2), seq(-9.98, -0.02, by = 0.02))
  peak <- max(density(cuts))
  piece <- function(from, to) integrate(function(t) exp(density(t) - peak), from, to, rel.tol = 1e-10)$value
  peak + log(sum(mapply(piece, head(cuts, -1), tail(cuts, -1))))
}

priors <- data.frame(a0 = c(1.7, 0.6, 4), b0 = c(560, 80, 3900), a2 = c(0.62, 1.1, 0.3), b2 = c(10.7, 16, 6))
rows <- merge(priors, expand.grid(x = c(-0.1, -0.004, 0, 0.012, 0.03, 0.1, 0.3), sd = c(0.001, 0.004, 0.02)))
log10_bf <- function(x) with(rows[-5], mapply(log_marginal, x, sd, a2, b2) - mapply(log_marginal, x, sd, a0, b0)) / log(10)
rows$log10_bf <- pmin(log10_bf(rows$x), ifelse(rows$x < 0, log10_bf(0), Inf))
write.table(signif(rows, 9), "bayes-factor.tsv", sep = "\t", quote = FALSE, row.names = FALSE)
