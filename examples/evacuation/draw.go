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

const blue, orange = 3, 4

var palette = color.Palette{
	Floor:  color.White,
	Wall:   color.Gray{0x50},
	Exit:   color.RGBA{0x00, 0x9e, 0x73, 0xff},
	blue:   color.RGBA{0x00, 0x72, 0xb2, 0xff},
	orange: color.RGBA{0xe6, 0x9f, 0x00, 0xff},
}

// draw shows the walkers on the plan.
func draw(path string, s *ecs.Scene) error {
	grid, plan := ecs.Resource[space.Grid[Ground]](s), ecs.Resource[space.Field[Ground]](s)
	site := plan.Lattice()
	zoom := max(1, 400/site.Height)
	img := image.NewPaletted(image.Rect(0, 0, zoom*site.Width, zoom*site.Height), palette)
	for i := range img.Pix {
		c := space.Cell{X: i % img.Stride / zoom, Y: i / img.Stride / zoom}
		img.Pix[i] = uint8(*plan.At(c))
		for _, walker := range grid.At(c) {
			img.Pix[i] = blue
			if *ecs.Get[Gait](s, walker) == Queuing {
				img.Pix[i] = orange
			}
		}
	}
	var file bytes.Buffer
	if err := png.Encode(&file, img); err != nil {
		return err
	}
	return os.WriteFile(path, file.Bytes(), 0o644)
}
