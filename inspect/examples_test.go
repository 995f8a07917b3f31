package inspect_test

import (
	"bufio"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/inspect/internal/fields"
	"github.com/tactus/tactus/inspect/internal/play"
)

func TestEveryExampleCanBePlayedStoppedAndStartedAgain(t *testing.T) {
	if testing.Short() {
		t.Skip("building the examples is not short")
	}
	folder := t.TempDir()
	output, err := exec.Command("go", "build", "-o", folder, "../examples/...").CombinedOutput()
	require.NoError(t, err, "%s", output)
	programs, err := os.ReadDir(folder)
	require.NoError(t, err)
	require.NotEmpty(t, programs)

	flags := map[string][]string{"server": {"-addr", "127.0.0.1:0"}, "particles": {"-size", "1000"}}
	for _, program := range programs {
		name := program.Name()[:len(program.Name())-len(filepath.Ext(program.Name()))]
		t.Run(name, func(t *testing.T) {
			address := freeAddress(t)
			c, url := launch(t, filepath.Join(folder, program.Name()), append(flags[name], "-inspect", "-inspect-addr", address))
			assert.Contains(t, url, address)
			assert.Equal(t, name != "server", c.state().Paused)
			c.post("pause", "")
			first, began := c.hash(), c.state().Step
			c.post("play", "")
			c.await(func(s play.State) bool { return s.Step > began+3 })
			assert.Zero(t, c.post("stop", "").Faults)
			assert.Equal(t, first, c.hash())

			refusesNonsense(t, c)
			if name != "server" { // which drives its own loop
				c.post("step", "")
				c.post("start-again", "")
				assert.Equal(t, first, c.hash())
			}
		})
	}
}

// refusesNonsense gives each number among an example's parameters a value that no model can take.
func refusesNonsense(t *testing.T, c client) {
	parameters := slices.DeleteFunc(get[[]fields.Node](c, "resources"), func(r fields.Node) bool { return !r.Parameters })
	require.NotEmpty(t, parameters)
	for _, field := range parameters[0].Fields {
		if nonsense, found := map[string]string{"int": "-5", "float64": "NaN"}[field.Type]; found {
			edit := fmt.Sprintf(`{"type": %q, "path": [%q], "value": %q}`, parameters[0].Name, field.Name, nonsense)
			w := c.serve(localRequest(http.MethodPost, "/api/edit", edit))
			assert.Equal(t, http.StatusBadRequest, w.Code, edit)
			assert.NotRegexp(t, `\{\w+:`, w.Body.String(), "a dump of a struct")
		}
	}
}

func freeAddress(t *testing.T) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	require.NoError(t, listener.Close())
	return listener.Addr().String()
}

// launch runs a program until the test ends, and connects to the page that it announces.
func launch(t *testing.T, program string, args []string) (c client, url string) {
	cmd := exec.CommandContext(t.Context(), program, args...)
	stderr, err := cmd.StderrPipe()
	require.NoError(t, err)
	require.NoError(t, cmd.Start())
	t.Cleanup(func() { _ = cmd.Wait() }) // it has been killed
	announcement := regexp.MustCompile(`open (http://\S+)`)
	for lines := bufio.NewScanner(stderr); lines.Scan(); t.Log(lines.Text()) {
		if match := announcement.FindStringSubmatch(lines.Text()); match != nil {
			return connect(t, match[1]), match[1]
		}
	}
	require.FailNow(t, "the program printed no address")
	return client{}, ""
}
