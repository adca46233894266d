# Writes answers.ini, the inputs and R's answers that against-r.c reads. Run in this folder: Rscript answers.R
suppressMessages({
  library(MASS)
  library(glmnet)
  library(DNAcopy)
})
set.seed(1)
out <- file("answers.ini", "w")
writeLines(paste("# Made by answers.R with", R.version.string), out)
group <- function(name, ...) {
  values <- lapply(list(...), function(v) paste(signif(if (is.matrix(v)) t(v) else v, 9), collapse = ";"))
  writeLines(c(sprintf("[%s]", name), paste0(names(values), "=", gsub("NA", "nan", values))), out)
}
noise <- function(n, sd = 1) round(rnorm(n, 0, sd), 2)

x <- noise(41)
y <- x + noise(41)
x[c(3, 17, 20)] <- NA
group("summary", x = x, y = y, answers = c(
  mean(x, na.rm = TRUE), sd(x, na.rm = TRUE), median(x, na.rm = TRUE), quantile(x, 0.9, na.rm = TRUE),
  mad(x, na.rm = TRUE), cor(x, y, use = "complete")
))

x <- matrix(noise(90), 30)
y <- round(drop(x %*% 1:3), 2) + noise(30)
w <- c(0, round(runif(29, 0.5, 2), 2))
fit <- lm(y ~ x - 1, weights = w)
group("least_squares", x = x, y = y, w = w, beta = coef(fit), covariance = summary(fit)$cov.unscaled)

x <- noise(60)
y <- 2 - 0.5 * x + noise(60, 0.2) + c(5, 7, -4, rep(0, 57))
robust <- rlm(y ~ x, acc = 1e-9, maxit = 100)
plain <- summary(lm(y ~ x))
group("line", x = x, y = y, robust = c(coef(robust), robust$s), plain = c(coef(plain)[, 1], plain$sigma, coef(plain)[2, 2]))

loess_case <- function(name, digits, span, degree, weighted) {
  x <- round(0.3 + 0.35 * rbeta(300, 2, 4), digits)
  y <- round(100 + 30 * sin(15 * x)) + noise(300, 5)
  y[seq(5, 300, 23)] <- NA
  w <- if (weighted) round(runif(300, 0.2, 3), 1) else rep(1, 300)
  fitted <- fitted(loess(y ~ x, weights = w, span = span, degree = degree, na.action = na.exclude))
  group(name, x = x, y = y, w = w, options = c(span, degree), fitted = round(fitted, 4))
}
loess_case("loess_default", 5, 0.75, 2, FALSE)
loess_case("loess_ties", 2, 0.75, 2, FALSE)
loess_case("loess_weighted", 3, 0.3, 1, TRUE)

x <- round(matrix(noise(24 * 3), 24) %*% (c(3, 2, 1) * matrix(noise(3 * 50), 3)) + noise(24 * 50) + 20, 2)
fit <- prcomp(x, rank. = 5)
signs <- apply(fit$rotation, 2, function(v) sign(v[which.max(abs(v))]))
group("pca", x = x, sd = fit$sdev[1:5], components = t(fit$rotation) * signs, scores = fit$x[1, ] * signs)

x <- round(sweep(matrix(noise(40 * 50), 40) + noise(40), 2, runif(50, 0.5, 4), "*"), 1)
x[, 7] <- 3
y <- round(5 + drop(x[, 1:4] %*% c(2, -1, 1, 0.5)), 2) + noise(40)
lambdas <- c(2, 0.7, 0.2)
path <- function(alpha) t(as.matrix(coef(glmnet(x, y, alpha = alpha, lambda = lambdas, thresh = 1e-14))))
group("lasso", x = x, y = y, lambdas = lambdas, lasso = path(1), net = path(0.5),
      largest = glmnet(x, y, alpha = 0.5)$lambda[1])

x <- round(rgamma(120, 4), 2)
sizes <- c(3, 4, 5, 6, 11, 12, 120)
tests <- lapply(sizes, function(n) shapiro.test(x[1:n]))
group("shapiro", x = x, sizes = sizes, w = sapply(tests, `[[`, "statistic"), p = sapply(tests, `[[`, "p.value"))

hits <- c(0, 3, 20, 997)
n <- c(20, 20, 20, 1000)
group("proportion", hits = hits, trials = n, interval = t(mapply(function(h, n) binom.test(h, n)$conf.int, hits, n)))

x <- rep(c(0, 3, 0, -2.5, 0, 4), c(150, 40, 200, 60, 130, 20)) + noise(600)
found <- segment(CNA(x, rep(1, 600), 1:600), alpha = 1e-4, nperm = 1e5, verbose = 0)$output
group("segmentation", x = x, ends = found$loc.end, means = found$seg.mean)

x <- round(rbind(matrix(rnorm(60), 30), matrix(rnorm(40), 20) %*% matrix(c(2, 1, 0, 0.7), 2) + 1.5), 2)
label <- rep(0:1, c(30, 20))
group("classifiers", x = x, label = label, lda = predict(lda(x, label))$posterior[, 2],
      qda = predict(qda(x, label))$posterior[, 2])
x <- round(runif(80, -2, 2), 2)
hit <- as.integer(0.4 + 1.5 * x + rnorm(80) > 0)
dose <- dose.p(glm(hit ~ x, family = binomial("probit"), epsilon = 1e-12), p = 0.95)
group("probit", x = x, hit = hit, dose = c(dose, attr(dose, "SE")))
close(out)
