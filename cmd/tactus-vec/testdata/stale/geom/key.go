package geom

type Key struct{ sign int64 }

var Minus = func() (k Key) { k.sign = -k.sign; return k }()
