package container

import (
	"bufio"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"math"
	"strings"

	"github.com/klauspost/compress/s2"

	"github.com/tactus/tactus/internal/pool"
)

// Reader reads one file.
type Reader struct {
	// Version is that of the file's format.
	Version uint32
	// Workers shares out a large record. Nil is every core.
	Workers *pool.Pool

	r      *bufio.Reader
	chain  uint32
	offset int64
}

// NewReader reads the header.
func NewReader(r io.Reader, f Format) (*Reader, error) {
	in := &Reader{r: bufio.NewReader(r)}
	var header [headerBytes]byte
	err := in.fill(header[:])
	magic := string(header[:min(in.offset, 8)])
	for _, other := range []Format{Checkpoint, Recording} {
		if magic == other.Magic && other.Magic != f.Magic {
			return nil, fmt.Errorf("%w: it is a %s, not a %s", ErrForeign, other.Name, f.Name)
		}
	}
	in.chain = checksum(header[:12])
	switch version := le.Uint32(header[8:]); {
	case !strings.HasPrefix(f.Magic, magic):
		return nil, fmt.Errorf("%w: it is not a Tactus %s", ErrForeign, f.Name)
	case err != nil:
		return nil, err
	case in.chain != le.Uint32(header[12:]) && version > f.Version:
		return nil, fmt.Errorf("%w: the header fails its checksum, and claims the newer version %d", ErrDamaged, version)
	case in.chain != le.Uint32(header[12:]) || version == 0:
		return nil, fmt.Errorf("%w: the header fails its checksum", ErrDamaged)
	case version > f.Version:
		return nil, fmt.Errorf("%w: it is a %s of version %d, and this program reads up to %d; upgrade Tactus", ErrNewer, f.Name, version, f.Version)
	}
	in.Version = le.Uint32(header[8:])
	return in, nil
}

func (r *Reader) fill(buf []byte) error {
	n, err := io.ReadFull(r.r, buf)
	r.offset += int64(n)
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return fmt.Errorf("%w: it ends early, after %d bytes", ErrTruncated, r.offset)
	}
	return err
}

type block struct {
	head     byte
	data     []byte
	size, at int // before compression, and where that lies in the record
}

// Next reads a record. A format says which record is its last, so the end of the
// input is always [ErrTruncated]. The record's memory is taken only when all of
// its blocks have arrived and passed their checksums.
func (r *Reader) Next() (Kind, []byte, error) {
	var blocks []block
	total := 0
	for more := true; more; {
		b, err := r.block()
		if err != nil {
			return 0, nil, err
		}
		if int64(total)+int64(b.size) > min(recordBytes, math.MaxInt) {
			return 0, nil, fmt.Errorf("%w: a record claims more than the limit of %d GiB", ErrDamaged, min(recordBytes, math.MaxInt)>>30)
		}
		b.at, total = total, total+b.size
		blocks, more = append(blocks, b), b.head&continued != 0
	}
	record, failures := make([]byte, total), make([]error, len(blocks))
	r.Workers.Over(len(blocks), 1, total, func(i, _ int) {
		b := blocks[i]
		_, failures[i] = s2.Decode(record[b.at:b.at+b.size:b.at+b.size], b.data)
	})
	if errors.Join(failures...) != nil {
		return 0, nil, fmt.Errorf("%w: the record that ends at byte %d does not decompress", ErrDamaged, r.offset)
	}
	return Kind(blocks[len(blocks)-1].head), record, nil
}

func (r *Reader) block() (block, error) {
	start := r.offset
	damaged := func(format string, args ...any) (block, error) {
		return block{}, fmt.Errorf("%w: the block at byte %d %s", ErrDamaged, start, fmt.Sprintf(format, args...))
	}
	var head [headBytes]byte
	if err := r.fill(head[:]); err != nil {
		return block{}, err
	}
	r.chain = crc32.Update(r.chain, castagnoli, head[:9])
	if r.chain != le.Uint32(head[9:]) {
		return damaged("fails its checksum")
	}
	length, limit := le.Uint32(head[1:]), storedBytes
	if length > uint32(limit) {
		return damaged("claims %d bytes, and the limit is %d", length, limit)
	}
	b := block{head: head[0], data: make([]byte, length)}
	if err := r.fill(b.data); err != nil {
		return block{}, err
	}
	if checksum(b.data) != le.Uint32(head[5:]) {
		return damaged("fails its checksum")
	}
	var err error
	b.size, err = s2.DecodedLen(b.data)
	if err != nil || b.size > min(blockBytes, maxRatio*len(b.data)) {
		return damaged("claims more than its %d bytes can hold", length)
	}
	return b, nil
}

// End returns an error unless the input is at its end.
func (r *Reader) End() error {
	_, err := r.r.ReadByte()
	if err == nil {
		return fmt.Errorf("%w: it goes on after its end at byte %d", ErrDamaged, r.offset)
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}
