package main

import "example.com/game/geom"

const (
	gravity = 9
	tenth   = 0.1
)

var (
	table  [2]int
	square [4]int
)

type (
	row struct {
		body
		Out [4]float64
		Key geom.Key
	}
	body   struct{ V float64 }
	metres float64
	feet   float64
	length = metres
)
