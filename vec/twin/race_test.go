//go:build race

package twin_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/tactus/tactus/vec/twin"
)

func TestTwinsRunTheirScalarFormUnderTheRaceDetector(t *testing.T) {
	assert.Equal(t, twin.Never, twin.Start())
}
