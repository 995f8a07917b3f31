// Package container frames the files of package replay: a header, then records,
// each in compressed and checksummed blocks. docs/formats.md gives the bytes.
//
// A checksum that runs over the heads of all blocks tells a damaged length from a
// file that was cut short, and catches a block that is missing or out of place.
package container

import (
	"encoding/binary"
	"errors"
	"hash/crc32"

	"github.com/tactus/tactus/internal/value"
)

// Format is a kind of file.
type Format struct {
	Name    string
	Magic   string // eight bytes
	Version uint32 // the one that is written, and the newest that is read
}

// The formats. A magic begins with a byte that no text begins with.
var (
	Checkpoint = Format{"checkpoint", "\x89TACTUSC", 3}
	Recording  = Format{"recording", "\x89TACTUSR", 3}
)

// The ways in which a file can be refused.
var (
	ErrForeign   = errors.New("wrong kind of file")
	ErrNewer     = errors.New("newer format")
	ErrTruncated = errors.New("truncated")
	ErrDamaged   = value.ErrMalformed
)

// Kind says what a record holds. It is below 128.
type Kind uint8

const (
	headerBytes = 16 // magic, version, checksum
	headBytes   = 13 // of a block: kind, length, checksum of the data, checksum of the heads so far
	continued   = 0x80

	blockBytes  = 1 << 20                   // before compression
	recordBytes = 64 << 30                  // likewise
	storedBytes = blockBytes + blockBytes/4 // of a block, after compression

	// Snappy spends at least three bytes on 64, which is why it was chosen over
	// formats that compress better: a small file cannot claim much memory.
	maxRatio = 22
)

var (
	le         = binary.LittleEndian
	castagnoli = crc32.MakeTable(crc32.Castagnoli)
)

func checksum(data []byte) uint32 { return crc32.Checksum(data, castagnoli) }
