package container

import (
	"fmt"
	"hash/crc32"
	"io"
	"slices"
	"sync"

	"github.com/klauspost/compress/s2"

	"github.com/tactus/tactus/internal/pool"
)

// Record is a record that is compressed and ready to write.
type Record struct {
	blocks [][]byte // each with its head, but for the last checksum
}

var scratch = sync.Pool{New: func() any { return new([]byte) }}

// Pack compresses the parts into a record that does not refer to them.
func Pack(kind Kind, parts ...[]byte) (Record, error) { return PackOn(nil, kind, parts...) }

// PackOn is [Pack] with the workers that share a large record. Nil is every core.
func PackOn(workers *pool.Pool, kind Kind, parts ...[]byte) (Record, error) {
	pieces, total := cut(parts)
	if total > recordBytes {
		return Record{}, fmt.Errorf("%d bytes are more than the limit of %d GiB for a scene", total, recordBytes>>30)
	}
	blocks := make([][]byte, len(pieces))
	workers.Over(len(pieces), 1, int(min(total, 1<<30)), func(i, _ int) {
		buf := scratch.Get().(*[]byte)
		defer scratch.Put(buf)
		*buf = slices.Grow((*buf)[:0], s2.MaxEncodedLen(len(pieces[i])))
		data := s2.EncodeSnappy((*buf)[:cap(*buf)], pieces[i])

		var head [headBytes]byte
		head[0] = byte(kind)
		if i < len(pieces)-1 {
			head[0] |= continued
		}
		le.PutUint32(head[1:], uint32(len(data)))
		le.PutUint32(head[5:], checksum(data))
		blocks[i] = append(head[:], data...)
	})
	return Record{blocks}, nil
}

// cut returns the parts as one or more pieces that each fit a block.
func cut(parts [][]byte) (pieces [][]byte, total int64) {
	const worthABlock = 32 << 10
	var small []byte
	for _, part := range parts {
		total += int64(len(part))
		if len(small) >= worthABlock || len(small) > 0 && len(part) >= worthABlock {
			pieces, small = append(pieces, small), nil
		}
		if len(part) < worthABlock {
			small = append(small, part...)
		} else {
			pieces = slices.AppendSeq(pieces, slices.Chunk(part, blockBytes))
		}
	}
	if len(small) > 0 || len(pieces) == 0 {
		pieces = append(pieces, small)
	}
	return pieces, total
}

// Writer writes one file. It buffers nothing.
type Writer struct {
	w     io.Writer
	chain uint32 // the checksum of the header and all heads, so no block can go missing
}

// NewWriter writes the header.
func NewWriter(w io.Writer, f Format) (*Writer, error) {
	header := le.AppendUint32([]byte(f.Magic), f.Version)
	out := &Writer{w: w, chain: checksum(header)}
	return out, out.put(le.AppendUint32(header, out.chain))
}

// Write writes a record, with one call to the underlying writer for each block.
func (w *Writer) Write(r Record) error {
	for _, block := range r.blocks {
		w.chain = crc32.Update(w.chain, castagnoli, block[:9])
		le.PutUint32(block[9:], w.chain)
		if err := w.put(block); err != nil {
			return err
		}
	}
	return nil
}

func (w *Writer) put(data []byte) error {
	n, err := w.w.Write(data)
	if err == nil && n < len(data) {
		return io.ErrShortWrite
	}
	return err
}
