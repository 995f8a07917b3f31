// This program compares each func in cases with its twin, on awkward values and
// every length up to a few blocks. For each it prints a hash of the twin's results,
// and how many rows the assembly did. With -twins it leaves out the comparison, as
// it must where Go's own results differ from amd64's.
package main

import (
	"flag"
	"fmt"
	"hash/fnv"
	"math"
	"math/rand/v2"
	"os"
	"reflect"
	"strings"
	"unsafe"

	"github.com/tactus/tactus/vec/twin"
)

type pair struct {
	name       string
	plain, vec any
}

var (
	cases      []pair
	vectorRows int
	effects    []int // what rare branches have noted
)

// countingNext takes the place of Pace.Next in the generated code.
func countingNext(pace *twin.Pace, at, done int) (int, int) {
	vectorRows += done
	return pace.Next(at, done)
}

var (
	awkwardFloats = []float64{
		0, math.Copysign(0, -1), 1, 0.5, 0.5 - 0x1p-54, 1.5, 2.5, math.Inf(1), math.NaN(), math.MaxFloat64, math.MaxFloat32,
		5e-324, 1e-45, 1e-310, 255, 256, 0x1p31, 0x1p31 - 1, 0x1p31 + 0.5, 0x1p32, 0x1p52 + 1, 0x1p53, 0x1p63, 0x1p64, 1e19, 1e30,
	}
	awkwardInts = []int64{0, 1, 2, 7, 8, 31, 32, 33, 63, 64, 127, 128, 255, 256, 1 << 15, 1<<31 - 1, 1 << 31, 1 << 32, 1<<53 + 1, 1<<60 + 1<<36 + 1, math.MaxInt64, math.MinInt64}
)

// filler makes arguments. One in odd of its numbers is awkward.
type filler struct {
	*rand.Rand
	odd, rows int
	memory    []reflect.Value
}

func (f *filler) fill(v reflect.Value) {
	v = reflect.NewAt(v.Type(), v.Addr().UnsafePointer()).Elem()
	odd, sign := f.IntN(f.odd) == 0, 1-2*f.Int64N(2)
	whole := 1 + f.Int64N(7)
	if odd {
		whole = []int64{sign * awkwardInts[f.IntN(len(awkwardInts))], int64(f.Uint64()) >> f.IntN(64)}[f.IntN(2)]
	}
	switch {
	case v.CanFloat() && odd:
		v.SetFloat(float64(sign) * []float64{awkwardFloats[f.IntN(len(awkwardFloats))], float64(whole)}[f.IntN(3)/2])
	case v.CanFloat():
		v.SetFloat(8*f.Float64() - 4)
	case v.CanInt():
		v.SetInt(whole)
	case v.CanUint():
		v.SetUint(uint64(whole))
	}
	switch v.Kind() {
	case reflect.Bool:
		v.SetBool(sign > 0)
	case reflect.String:
		v.SetString(fmt.Sprint(whole))
	case reflect.Struct:
		for i := range v.NumField() {
			if pkg := v.Type().Field(i).PkgPath; pkg == "" || pkg == "main" || strings.Contains(pkg, "/geom") || strings.Contains(pkg, "/arche/") {
				f.fill(v.Field(i))
			}
		}
	case reflect.Array:
		for i := range v.Len() {
			f.fill(v.Index(i))
		}
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		f.fill(v.Elem())
	case reflect.Slice:
		// There is a row more at each end, which must not change.
		all := reflect.New(reflect.ArrayOf(f.rows+2, v.Type().Elem())).Elem()
		eachPadding(all, func(b *byte) { *b = 0xA5 })
		f.fill(all)
		f.memory = append(f.memory, all)
		v.Set(all.Slice3(1, f.rows+1, f.rows+1))
	}
}

func eachPadding(v reflect.Value, visit func(*byte)) {
	switch v.Kind() {
	case reflect.Array:
		for i := range v.Len() {
			eachPadding(v.Index(i), visit)
		}
	case reflect.Struct:
		for i := range v.NumField() {
			eachPadding(v.Field(i), visit)
			end := v.Type().Size()
			if i+1 < v.NumField() {
				end = v.Type().Field(i + 1).Offset
			}
			for at := v.Type().Field(i).Offset + v.Field(i).Type().Size(); at < end; at++ {
				visit((*byte)(unsafe.Add(v.Addr().UnsafePointer(), at)))
			}
		}
	}
}

// numbers appends the bits of all that v holds, with every NaN alike.
func numbers(list []uint64, v reflect.Value) []uint64 {
	switch {
	case v.CanFloat() && math.IsNaN(v.Float()):
		return append(list, 1<<64-1)
	case v.CanFloat():
		return append(list, math.Float64bits(v.Float()))
	case v.CanInt():
		return append(list, uint64(v.Int()))
	case v.CanUint():
		return append(list, v.Uint())
	}
	switch v.Kind() {
	case reflect.Bool:
		return append(list, uint64(*(*byte)(v.Addr().UnsafePointer())))
	case reflect.String:
		return append(list, twin.Hash(v.String()))
	case reflect.Pointer:
		if !v.IsNil() {
			return numbers(list, v.Elem())
		}
	case reflect.Struct:
		for i := range v.NumField() {
			list = numbers(list, v.Field(i))
		}
	case reflect.Array:
		for i := range v.Len() {
			list = numbers(list, v.Index(i))
		}
	}
	return list
}

// run calls fn, and returns all that it may have changed. On some seeds a slice
// is too short, or overlaps another.
func run(name string, fn any, rows int, seed uint64) (outcome []uint64) {
	f := &filler{Rand: rand.New(rand.NewPCG(seed, uint64(rows))), odd: []int{1, 4, 40, 1 << 30}[seed%4], rows: rows}
	var args []reflect.Value
	for i := range reflect.TypeOf(fn).NumIn() {
		arg := reflect.New(reflect.TypeOf(fn).In(i)).Elem()
		f.fill(arg)
		if arg.Kind() == reflect.Slice && rows > 2 {
			if f.IntN(16) == 0 {
				arg.SetLen(f.IntN(rows))
			}
			if i > 0 && args[i-1].Type() == arg.Type() && f.IntN(8) == 0 {
				arg.Set(f.memory[len(f.memory)-2].Slice(f.IntN(3), rows+2))
			}
		}
		args = append(args, arg)
	}
	effects = nil
	defer func() {
		if r := recover(); r != nil {
			outcome = append(outcome, twin.Hash(fmt.Sprint(r)))
		}
		for _, v := range append(args, f.memory...) {
			outcome = numbers(outcome, v)
			if !strings.HasPrefix(name, "copies") { // Go may copy the padding with a struct
				eachPadding(v, func(b *byte) { outcome = append(outcome, uint64(*b)) })
			}
		}
		for _, e := range effects {
			outcome = append(outcome, uint64(e))
		}
	}()
	for _, result := range reflect.ValueOf(fn).Call(args) {
		outcome = numbers(outcome, result)
	}
	return outcome
}

func main() {
	twinsOnly := flag.Bool("twins", false, "do not compare with the Go funcs")
	flag.Parse()
	failed := false
	for _, c := range cases {
		hash, differs := fnv.New64a(), false
		vectorRows = 0
		for rows := 0; rows <= 52 && !differs; rows++ {
			for seed := uint64(rows); seed < uint64(rows)+2; seed++ {
				got := run(c.name, c.vec, rows, seed)
				hash.Write(unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(got))), 8*len(got)))
				if *twinsOnly {
					continue
				}
				want := run(c.name, c.plain, rows, seed)
				for i := range max(len(got), len(want)) {
					if len(got) != len(want) || got[i] != want[i] {
						fmt.Fprintf(os.Stderr, "%s differs with %d rows, seed %d, at number %d: %x, not %x\n", c.name, rows, seed, i, got[i:min(i+4, len(got))], want[i:min(i+4, len(want))])
						failed, differs = true, true
						break
					}
				}
			}
		}
		fmt.Printf("%s %016x %d\n", c.name, hash.Sum64(), vectorRows)
	}
	if failed {
		os.Exit(1)
	}
}
