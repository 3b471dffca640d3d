# Each stage halves the picture. It has plain convolutions of these widths, and then so many residual ones.
stages:
  - {widths: [16, 32], residuals: 0}
  - {widths: [48, 64], residuals: 0}
  - {widths: [96, 96], residuals: 1}
  - {widths: [128], residuals: 1}
features: 192
