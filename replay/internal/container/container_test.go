package container_test

import (
	"bytes"
	"encoding/binary"
	"io"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/replay/internal/container"
)

const headerBytes, headBytes = 16, 13

func written(t *testing.T, format container.Format, records ...[][]byte) []byte {
	t.Helper()
	var file bytes.Buffer
	out, err := container.NewWriter(&file, format)
	require.NoError(t, err)
	for i, parts := range records {
		record, err := container.Pack(container.Kind(i+1), parts...)
		require.NoError(t, err)
		require.NoError(t, out.Write(record))
	}
	return file.Bytes()
}

// read returns the first n records of a checkpoint, and what stopped it.
func read(file []byte, n int) (records [][]byte, err error) {
	in, err := container.NewReader(bytes.NewReader(file), container.Checkpoint)
	for err == nil && len(records) < n {
		var record []byte
		_, record, err = in.Next()
		if err == nil {
			records = append(records, record)
		}
	}
	if err == nil {
		err = in.End()
	}
	return records, err
}

func TestARecordComesBackWholeHoweverItWasCut(t *testing.T) {
	noise := make([]byte, 2<<20+1)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
	records := [][][]byte{
		{}, {nil, {1}, nil}, {noise}, {make([]byte, 3<<20)},
		{noise[:5], noise[:1<<20], noise[:20<<10], noise[:20<<10], noise[:1], noise[:32<<10]},
	}
	got, err := read(written(t, container.Checkpoint, records...), len(records))
	require.NoError(t, err)
	for i, parts := range records {
		require.True(t, bytes.Equal(bytes.Join(parts, nil), got[i]), "record %d", i)
	}
}

func TestAReaderSaysWhichVersionItFound(t *testing.T) {
	for version := range container.Checkpoint.Version + 2 {
		format := container.Checkpoint
		format.Version = version
		in, err := container.NewReader(bytes.NewReader(written(t, format)), container.Checkpoint)
		switch {
		case version == 0:
			require.ErrorIs(t, err, container.ErrDamaged)
		case version > container.Checkpoint.Version:
			require.ErrorIs(t, err, container.ErrNewer)
		default:
			require.NoError(t, err)
			require.Equal(t, version, in.Version)
		}
	}
}

func TestABlockThatIsMissingOrOutOfPlaceIsDamage(t *testing.T) {
	file := written(t, container.Checkpoint, [][]byte{[]byte("one")}, [][]byte{[]byte("two")})
	end := headerBytes + headBytes + int(binary.LittleEndian.Uint32(file[headerBytes+1:]))
	header, one, two := file[:headerBytes], file[headerBytes:end], file[end:]
	for _, altered := range [][]byte{slices.Concat(header, two), slices.Concat(header, two, one), slices.Concat(header, one, one), slices.Concat(file, two)} {
		_, err := read(altered, 2)
		require.ErrorIs(t, err, container.ErrDamaged)
	}
}

func TestTheRecordsBeforeACutAreKept(t *testing.T) {
	file := written(t, container.Checkpoint, [][]byte{[]byte("one")}, [][]byte{[]byte("two")})
	got, err := read(file[:len(file)-1], 2)
	require.ErrorIs(t, err, container.ErrTruncated)
	require.Equal(t, [][]byte{[]byte("one")}, got)
}

type stingyWriter struct{}

func (stingyWriter) Write(data []byte) (int, error) { return len(data) - 1, nil }

func TestAShortWriteIsAnError(t *testing.T) {
	_, err := container.NewWriter(stingyWriter{}, container.Recording)
	require.ErrorIs(t, err, io.ErrShortWrite)
}
