package main

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"os"

	"github.com/tactus/tactus/ecs"
	"github.com/tactus/tactus/space"
)

var palette = color.Palette{
	color.White, color.RGBA{0xfd, 0xf2, 0xc8, 0xff}, color.RGBA{0xfa, 0xe0, 0x8c, 0xff}, // 0 to 4 sugar
	color.RGBA{0xf5, 0xc8, 0x50, 0xff}, color.RGBA{0xe6, 0x9f, 0x00, 0xff},
	color.RGBA{0x22, 0x3a, 0x6a, 0xff}, // a citizen
}

// draw shows the citizens on the sugar that is left.
func draw(path string, s *ecs.Scene, p Params) error {
	grid, land := ecs.Resource[space.Grid[Citizen]](s), ecs.Resource[space.Field[Patch]](s)
	zoom := max(1, 400/p.Size)
	side := zoom * p.Size
	img := image.NewPaletted(image.Rect(0, 0, side, side), palette)
	for i := range img.Pix {
		c := space.Cell{X: i % side / zoom, Y: i / side / zoom}
		img.Pix[i] = uint8(land.At(c).Sugar)
		if len(grid.At(c)) > 0 {
			img.Pix[i] = uint8(len(palette) - 1)
		}
	}
	var file bytes.Buffer
	if err := png.Encode(&file, img); err != nil {
		return err
	}
	return os.WriteFile(path, file.Bytes(), 0o644)
}
