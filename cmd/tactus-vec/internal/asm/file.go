package asm

import (
	"encoding/binary"
	"fmt"
	"math"
	"strings"

	"github.com/tactus/tactus/cmd/tactus-vec/internal/ir"
	"github.com/tactus/tactus/cmd/tactus-vec/internal/lower"
)

// Archs lists the values of GOARCH that have a back end.
var Archs = []string{"amd64", "arm64"}

// targets has the plainest first. That one runs unless the width is another's.
var targets = map[string][]*target{"amd64": {avx2, avx512}, "arm64": {neon}}

// Func is a kernel and the name of its assembly func.
type Func struct {
	Name   string
	Kernel *ir.Kernel
}

// Declaration returns the func in Go, without a body. The func does as many whole
// blocks of the rows as it can with vectors of width bytes, and returns how many rows it did.
func (f Func) Declaration() string {
	text := "func " + f.Name + "(rows, width int"
	for i, p := range f.Kernel.Params {
		text += fmt.Sprintf(", a%d %s", i, p.Type)
	}
	return text + ") int"
}

// arguments is where a func's arguments and result are.
type arguments struct {
	operands map[*ir.Param]string
	result   int
}

func layout(k *ir.Kernel) arguments {
	operands, offset := map[*ir.Param]string{}, 16
	for i, p := range k.Params {
		offset = (offset + p.Size - 1) / p.Size * p.Size
		operands[p] = fmt.Sprintf("a%d+%d(FP)", i, offset)
		offset += p.Size
	}
	return arguments{operands, (offset + 7) &^ 7}
}

// File returns the assembly of the funcs for one of [Archs].
func File(goarch string, funcs []Func) string {
	var text strings.Builder
	data := &pool{}
	text.WriteString("#include \"textflag.h\"\n")
	for _, f := range funcs {
		var lines []string
		frame := 0
		for i, t := range targets[goarch] {
			w := cheapest(t, f.Kernel, data)
			if i > 0 {
				lines = append([]string{"\t" + strings.ReplaceAll(fmt.Sprintf(t.dispatch, t.bytes, t.name), "; ", "\n\t")}, lines...)
				lines = append(lines, "", t.name+":")
			}
			lines, frame = append(lines, w.lines...), max(frame, w.size)
		}
		// The extra bytes allow for alignment. They also make the assembler check the
		// stack, which is where a goroutine that calls the func again and again can be stopped.
		fmt.Fprintf(&text, "\n// %s\nTEXT ·%s(SB), 0, $%d-%d\n%s\n",
			f.Declaration(), f.Name, frame+128, layout(f.Kernel).result+8, strings.Join(lines, "\n"))
	}
	return text.String() + data.String()
}

func cheapest(t *target, k *ir.Kernel, data *pool) *writer {
	write := func(body *ir.Body, data *pool, pairs bool) *writer {
		w := &writer{target: t, kernel: k, args: layout(k).operands, data: data}
		w.write(body, pairs)
		return w
	}
	var best *ir.Body
	least := math.MaxInt
	for _, body := range lower.Forms(k, t.machine()) {
		trial := *data
		if cost := write(body, &trial, false).cost; cost < least {
			best, least = body, cost
		}
	}
	return write(best, data, worthPairing(best))
}

// pool is the constants of one file.
type pool struct{ bytes string }

func (p *pool) address(v *ir.Value) string {
	data := v.Data
	if v.Op == ir.Const {
		data = string(binary.LittleEndian.AppendUint64(nil, v.Imm))
	}
	at := 0
	for at < len(p.bytes) && !strings.HasPrefix(p.bytes[at:], data) {
		at += min(len(data), 32) // the linker aligns no further
	}
	if at >= len(p.bytes) {
		p.bytes += strings.Repeat("\x00", at-len(p.bytes)) + data
	}
	return fmt.Sprintf("constants<>+%d(SB)", at)
}

func (p *pool) String() string {
	if p.bytes == "" {
		return ""
	}
	var text strings.Builder
	for at := 0; at < len(p.bytes); at += 8 {
		fmt.Fprintf(&text, "\nDATA constants<>+%d(SB)/8, $%#016x", at, binary.LittleEndian.Uint64([]byte(p.bytes[at:at+8])))
	}
	return fmt.Sprintf("%s\nGLOBL constants<>(SB), RODATA|NOPTR, $%d\n", text.String(), len(p.bytes))
}
