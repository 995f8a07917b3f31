package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTwinsOverNeighbourListsEqualTheirFuncsEverywhere(t *testing.T) {
	m := newModule(t)
	require.NoError(t, os.CopyFS(".", os.DirFS(filepath.Join(m.testdata, "lists"))))
	assert.NotContains(t, m.generate("-v"), "rare branch")
	for name, rows := range m.compareEverywhere() {
		assert.Greater(t, rows, 2000, "the assembly of %s did few of the 3,000 rows", name)
	}
}
