package browsertest

import (
	"bufio"
	"flag"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/require"
)

var shots = flag.String("shots", "", "write screenshots to this `folder`")

// launch builds an example, runs it until the test ends, and returns the address of its page.
func launch(t *testing.T, example string, args []string) string {
	program := filepath.Join(t.TempDir(), example)
	output, err := exec.Command("go", "build", "-C", "../..", "-o", program, "./examples/"+example).CombinedOutput()
	require.NoError(t, err, "%s", output)
	cmd := exec.CommandContext(t.Context(), program, append(args, "-inspect")...)
	stderr, err := cmd.StderrPipe()
	require.NoError(t, err)
	require.NoError(t, cmd.Start())
	t.Cleanup(func() { _ = cmd.Wait() }) // it has been killed
	announcement := regexp.MustCompile(`open (http://\S+)`)
	for lines := bufio.NewScanner(stderr); lines.Scan(); t.Log(lines.Text()) {
		if match := announcement.FindStringSubmatch(lines.Text()); match != nil {
			return match[1]
		}
	}
	require.FailNow(t, "the program printed no address")
	return ""
}

func TestScreenshots(t *testing.T) {
	if *shots == "" {
		t.Skip("give -shots a folder")
	}
	for _, shot := range []struct {
		example, step, colour, find, keys string
		args                              []string
	}{
		{example: "wolfsheep", step: "150", find: "12", args: []string{"-size", "60", "-sheep", "360", "-wolves", "180"}},
		{example: "epidemic", step: "45"},
		{example: "flock", step: "200", colour: "by Velocity.X", find: "7"},
		{example: "schelling", step: "8"},
		{example: "sugarscape", step: "100"},
		{example: "contagion", step: "12", find: "7", args: []string{"-people", "400", "-outbreak", "2", "-rewire", "0.03"}},
		{example: "contagion", step: "20"},
		{example: "contagion", step: "1", find: "86463", keys: "v++++++++++"},
		{example: "slime", step: "60"},
		{example: "arena", step: "100"},
		{example: "melt", step: "20"},
		{example: "ising", step: "100", args: []string{"-disorder", "1", "-temperature", "2.2"}},
		{example: "evacuation", step: "60"},
		{example: "server", step: "600", args: []string{"-addr", "127.0.0.1:0"}},
		{example: "rollback", step: "100"},
		{example: "particles", step: "50", args: []string{"-size", "100000"}},
	} {
		t.Run(shot.example, func(t *testing.T) {
			p := open(t, launch(t, shot.example, shot.args))
			shoot := func(name string, width, height int64, scale float64, capture chromedp.Action[[]byte]) {
				p.do(chromedp.EmulateViewport(width, height, chromedp.EmulateScale(scale)), chromedp.Sleep(time.Second))
				picture, err := chromedp.Run(p.ctx, capture)
				require.NoError(t, err)
				require.NoError(t, os.WriteFile(filepath.Join(*shots, path.Base(t.Name())+"-"+name+".png"), picture, 0o644))
			}
			p.press(runTo(shot.step))
			p.await(`document.getElementById("step").textContent === %q || document.getElementById("status").textContent === "ended"`, shot.step)
			p.await(`!document.getElementById("view-note").textContent.includes("Laying out")`)
			if shot.colour != "" {
				p.choose("#colour", shot.colour)
				p.run("document.activeElement.blur()")
			}
			if shot.find != "" {
				p.press("/" + shot.find + kb.Enter)
			}
			p.press(shot.keys)
			shoot("light", 1360, 850, 1.5, chromedp.CaptureScreenshot())
			p.press("t")
			shoot("dark", 1360, 850, 1.5, chromedp.CaptureScreenshot())
			shoot("narrow", 400, 800, 1, chromedp.FullScreenshot(100))
		})
	}
}
