package sweep

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"

	"github.com/tactus/tactus/internal/sheet"
)

func isSeed(p sheet.Field) bool { return sheet.Key(p.Name) == "seed" && p.IsInteger() }

// planSeeds checks the seeds, and takes a parameter that holds them out of the
// list, since the results have that column already.
func (p *plan[P]) planSeeds() error {
	if i := slices.IndexFunc(p.params, isSeed); i >= 0 {
		if p.Seeds != 0 && p.Seeds != 1 || len(p.SeedList) > 0 {
			return fmt.Errorf("the parameter %q gives each point its seed; leave out Seeds and SeedList, or rename it", p.params[i].Name)
		}
		p.pointSeeds = make([]uint64, len(p.Grid))
		for k := range p.Grid {
			field := reflect.ValueOf(&p.Grid[k]).Elem().FieldByIndex(p.params[i].Index)
			if field.CanInt() && field.Int() < 0 {
				return fmt.Errorf("point %d of the grid has the seed %d; a seed cannot be negative", k, field.Int())
			}
			p.pointSeeds[k] = field.Convert(reflect.TypeFor[uint64]()).Uint()
		}
		p.params = slices.Delete(p.params, i, i+1)
	}
	switch {
	case p.pointSeeds != nil:
		p.Seeds, p.SeedList = 1, nil
	case len(p.SeedList) > 0 && p.Seeds != 0:
		return errors.New("both Seeds and SeedList are set; leave one out")
	case len(p.SeedList) > 0:
		p.Seeds = len(p.SeedList)
	case p.Seeds < 1:
		return fmt.Errorf("the number of Seeds is %d; set it to the runs you want at each point, or give a SeedList", p.Seeds)
	}
	if p.Seeds > maxRuns/len(p.Grid) {
		return fmt.Errorf("%d points times %d seeds is more than %d runs; use fewer", len(p.Grid), p.Seeds, maxRuns)
	}
	sorted := slices.Sorted(slices.Values(p.SeedList))
	for i := 1; i < len(sorted); i++ {
		if sorted[i] == sorted[i-1] {
			return fmt.Errorf("the SeedList has %d twice, which would count one run as two; remove one", sorted[i])
		}
	}
	return nil
}

func (p *plan[P]) seedOf(run int) uint64 {
	switch {
	case p.pointSeeds != nil:
		return p.pointSeeds[run]
	case len(p.SeedList) > 0:
		return p.SeedList[run%p.Seeds]
	}
	return uint64(run%p.Seeds) + 1
}

// seedDigest is empty for the seeds 1 to Seeds.
func (p *plan[P]) seedDigest() string {
	seeds := slices.Concat(p.pointSeeds, p.SeedList)
	if len(seeds) == 0 {
		return ""
	}
	digest := sha256.New()
	_ = binary.Write(digest, binary.LittleEndian, seeds) // a hash takes everything
	return hex.EncodeToString(digest.Sum(nil))
}

// readSeededGrid replaces the Grid with a file's. That may have a column of
// seeds even if P has no field for them.
func (s *Sweep[P]) readSeededGrid(r io.Reader) error {
	type seeded struct {
		Point P
		Seed  uint64
	}
	var base seeded
	if len(s.Grid) > 0 {
		base.Point = s.Grid[0]
	}
	params, err := paramsOf[P]()
	if err != nil {
		return err
	}
	for i, p := range params {
		params[i].Index = slices.Concat([]int{0}, p.Index)
	}
	own := len(params)
	if !slices.ContainsFunc(params, isSeed) {
		params = append(params, sheet.Field{Name: "seed", Index: []int{1}, Type: reflect.TypeFor[uint64]()})
	}
	file := gridFile{params: params}
	rows, err := readGrid(&file, r, base)
	hasSeeds := len(params) > own && slices.Contains(file.columns, &params[own])
	s.Grid = make([]P, len(rows))
	for i, row := range rows {
		s.Grid[i] = row.Point
		if hasSeeds {
			s.pointSeeds = append(s.pointSeeds, row.Seed)
		}
	}
	return err
}
