package twin

import "github.com/tactus/tactus/internal/quantile"

// Quantiles returns the table that Normal of a random.Stream reads. It must not be written.
func Quantiles() *[quantile.Pieces]quantile.Cubic { return &quantile.Normal }
