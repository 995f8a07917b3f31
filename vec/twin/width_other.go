//go:build !(amd64 || arm64) || purego || race

package twin

const width = 0 // under -race too, since the detector cannot see into assembly
