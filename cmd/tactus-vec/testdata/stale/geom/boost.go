package geom

const boost = 2
