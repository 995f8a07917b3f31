package table_test

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/internal/sidebyside"
	"github.com/tactus/tactus/table"
)

type resident struct {
	ID, Household, Age int
	Sex                string
	Income             float64
	Vaccinated         bool
}

// byHand reads residents as fast as encoding/csv and strconv allow.
func byHand(file []byte, each func(resident)) error {
	r := csv.NewReader(bytes.NewReader(file))
	r.ReuseRecord = true
	_, err := r.Read() // the header
	for err == nil {
		var cells []string
		cells, err = r.Read()
		if err != nil {
			break
		}
		p := resident{Sex: cells[3]}
		var errs [5]error
		p.ID, errs[0] = strconv.Atoi(cells[0])
		p.Household, errs[1] = strconv.Atoi(cells[1])
		p.Age, errs[2] = strconv.Atoi(cells[2])
		p.Income, errs[3] = strconv.ParseFloat(cells[4], 64)
		p.Vaccinated, errs[4] = strconv.ParseBool(cells[5])
		for _, bad := range errs {
			if bad != nil {
				return bad
			}
		}
		each(p)
	}
	return err
}

// BenchmarkRead reports the time of Read over that of encoding/csv with strconv.
func BenchmarkRead(b *testing.B) {
	const rows = 100_000
	for _, form := range []struct{ name, row string }{
		{"plain", "%d,%d,%d,%s,%.2f,%t\n"},
		{"quoted", "%d,%d,%d,%q,%.3f,%t\n"},
		{"escaped", "%d,%d,%d,\"\"\"%s\",%.2f,%t\n"},
		{"quoted_CRLF", "\"%d\",\"%d\",\"%d\",%q,\"%.2f\",\"%t\"\r\n"},
	} {
		b.Run(form.name, func(b *testing.B) {
			file := []byte("id,household,age,sex,income,vaccinated\n")
			for i := range rows {
				file = fmt.Appendf(file, form.row, i, i/3, i*7%90, []string{"female", "male"}[i%2], float64(i*7919%100_000)/7, i%3 == 0)
			}
			var ours, theirs int
			times := sidebyside.Run(b, 1, 1, func(int) {
				for p, err := range table.Read[resident](bytes.NewReader(file)) {
					if err != nil {
						b.Fatal(err)
					}
					ours += p.Age
				}
			}, func(int) {
				require.EqualError(b, byHand(file, func(p resident) { theirs += p.Age }), "EOF")
			})
			require.Equal(b, theirs, ours)
			b.ReportMetric(times.Median(0)/rows, "ns/row")
			b.ReportMetric(times.Ratio(0, 1), "x-csv")
		})
	}
}
