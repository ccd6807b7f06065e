package cli

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"
)

// adder answers x, plus the hours of wait, plus 100 for plan b. Only wait was ever missing.
const adder = `{format: 1, task: regression, targets: [{name: y, center: 0, spread: 1}], type: mlp, precision: float32, inputs: [
 {name: x, kind: number, fill: 0, center: 0, spread: 1},
 {name: wait, kind: number, fill: 0, center: 0, spread: 3600, flag_missing: true, duration: "h:mm", profile: {rows: 9, quantiles: [0, 1, 360000]}},
 {name: plan, kind: category, categories: [a, b]}], layers: [{activation: identity, rows: [[0], [1], [1], [0], [0], [100]]}]}`

// exchange is what a client writes, and a pattern for each line that it must then get.
type exchange struct {
	send string
	want []string
}

// converse runs a worker, and reads the answers to each message before it sends the next.
func converse(t *testing.T, weights string, flags []string, exchanges ...exchange) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "weights.yaml")
	writeFile(t, path, weights)
	worker := exec.Command("percept", append([]string{"predict", path, "-"}, flags...)...)
	worker.Stderr = new(strings.Builder)
	in, _ := worker.StdinPipe()
	out, _ := worker.StdoutPipe()
	if err := worker.Start(); err != nil {
		t.Fatal(err)
	}
	defer time.AfterFunc(time.Minute, func() { worker.Process.Signal(os.Kill) }).Stop() // a worker that waits would hang the test
	answers := bufio.NewScanner(out)
	for _, e := range exchanges {
		io.WriteString(in, e.send)
		for _, want := range e.want {
			if !answers.Scan() || !regexp.MustCompile("^"+want+"$").MatchString(answers.Text()) {
				t.Errorf("%.80q is answered with %q, want %s", e.send, answers.Text(), want)
			}
		}
	}
	in.Close()
	if answers.Scan() {
		t.Errorf("there is one more line: %s", answers.Text())
	}
	if err := worker.Wait(); err != nil {
		t.Errorf("%v: %s", err, worker.Stderr)
	}
}

func send(text string, want ...string) exchange { return exchange{text, want} }

func TestWorkerAnswersEachLineOfJSON(t *testing.T) {
	const good, answer = `{"x": 2, "plan": "b"}` + "\n", `{"id":null,"prediction":102}`
	refusal := func(pattern string) string { return `{"error":"/dev/stdin:` + pattern + `.*"}` }
	converse(t, adder, []string{"--format", "jsonl", "--keep", "id"},
		send("hello\n", refusal("1: cannot be read as JSON Lines")),
		send(`{"id": 7, "x": 1.5, "wait": "2h 30m", "plan": "a", "other": [1]}`+"\r\n", `{"id":7,"prediction":4}`),
		send("\n"+`{"id": "007", "X": 1, "wait": 1800, `),
		send(`"plan": null}`+"\n", `{"id":"007","prediction":1.5}`),
		send(`{"xx": 2, "plan": "b"}`+"\n", refusal(`5: the line lacks \\"x\\"`)),
		send(good+`{"x": "abc", "plan": "a"}`+"\n"+good+`{"x": 1,`+"\n"+good, answer, refusal(`7: column .*abc`), answer, refusal("9: "), answer),
		send(good+`{"x": 3e38, "wait": 1e42, "plan": "a"}`+"\n", answer, refusal("12: ")),
		send(`{"x": 1, "plan": "\xff"}`+"\n{\"plan\": \"\xff\"}\n", refusal("13: "), refusal("14: .*UTF-8")),
		send(`{"x": "`+strings.Repeat("1", 17<<20)+`"}`+"\n"+good, refusal("15: .*limit of 16 MiB"), answer),
		send(`{"x": 1, "plan": "`+strings.Repeat("a", 2<<20)+`"}`+"\n", refusal("17: .*limit of 1 MiB")),
		send(good, answer),
		// One line's decimal comma does not turn the next line's fraction into thousands.
		send(`{"x": "1,5", "plan": "a"}`+"\n"+`{"x": "1.125", "plan": "a"}`+"\n", refusal("19: "), `{"id":null,"prediction":1.125}`),
	)
}

func TestWorkerMayBeAskedNothing(t *testing.T) { converse(t, adder, []string{"--format", "jsonl"}) }

func TestWorkerGoesOnAfterAnOverflow(t *testing.T) {
	converse(t, doubler, []string{"--format", "jsonl", "--explain"},
		send(`{"x": 1}`+"\n"+`{"x": 3e38}`+"\n"+`{"x": 2}`+"\n",
			`{"prediction":2,"base":0,"effect.x":2}`, `{"error":".*:2: .*overflow"}`, `{"prediction":4,"base":0,"effect.x":4}`))
}

func TestWorkerAnswersEachRowOfCSV(t *testing.T) {
	converse(t, adder, []string{"--keep", "id"},
		send("id;plan;x;wait\n", "id,prediction"),
		send("a;b;1;30 min\n", "a,101.5"),
		send("\"two\n"),
		send("lines\";a;2;\r\n\nc;a;3;1:00\n", `"two`, `lines",2`, "c,4"),
	)
	converse(t, adder, []string{"--format", "jsonl"}, send("x,wait,plan\n"), send("1,,b\n", `{"prediction":101}`))
	// In a table of one column, a blank line is a row only if another follows.
	converse(t, doubler, nil, send("x\n1\n\n", "prediction", "2"), send("3\n\n", "0", "6"))
}

func TestWorkerAnswersTheRowsAboveABadRowOfCSV(t *testing.T) {
	path := filepath.Join(t.TempDir(), "weights.yaml")
	const header, good = "x,wait,plan\n", "1,1:00,\"b\"\r\n"
	pipe := func(weights, text string) (stdout, stderr string) {
		writeFile(t, path, weights)
		worker := exec.Command("percept", "predict", path, "-")
		worker.Stdin, worker.Stderr = strings.NewReader(text), new(strings.Builder)
		out, _ := worker.Output()
		if worker.ProcessState.ExitCode() != 2 {
			t.Errorf("the exit code is %d", worker.ProcessState.ExitCode())
		}
		return string(out), fmt.Sprint(worker.Stderr)
	}
	for _, bad := range []string{"abc,1:00,a\n", "1,1:00,a,extra\n", "1,1:00,\xff\n", "3e38,1e38h,a\n"} {
		for _, above := range []int{1, 300, 301, 20_000} {
			stdout, stderr := pipe(adder, header+strings.Repeat(good, above)+bad+good+good)
			if want := "prediction\n" + strings.Repeat("102\n", above); stdout != want || !strings.Contains(stderr, fmt.Sprintf(":%d: ", above+2)) {
				t.Errorf("%d rows above %q get %d lines, and: %s", above, bad, strings.Count(stdout, "\n"), stderr)
			}
		}
	}
	if stdout, stderr := pipe(adder, header+"1,5,a\n"); stdout != "prediction\n" || !strings.Contains(stderr, "no unit") {
		t.Errorf("minutes in place of seconds give %q, and: %s", stdout, stderr)
	}
	if stdout, stderr := pipe(doubler, "x\n1\n\n\nabc\n"); stdout != "prediction\n2\n0\n0\n" || !strings.Contains(stderr, ":5: ") {
		t.Errorf("blank rows above a bad one give %q, and: %s", stdout, stderr)
	}
}

func TestWorkerAnswersEachRowOfUTF16(t *testing.T) {
	wide := func(text string) string { return strings.Join(strings.Split(text, ""), "\x00") + "\x00" }
	converse(t, adder, nil, send("\xff\xfe"+wide("x,wait,plan\r\n"), "prediction"), send(wide("1,,b\r\n"), "101"))
	converse(t, adder, []string{"--set", "dataset.encoding=utf-16le"}, send(wide("x,wait,plan\n"), "prediction"), send(wide("1,,b\n"), "101"))
}

func TestAFirstRowOfEmptyCellsIsAnsweredWithoutAHeader(t *testing.T) {
	const sum = `{format: 1, task: regression, targets: [{name: c3, center: 0, spread: 1}], type: mlp, precision: float32, file_columns: 3, inputs: [
 {name: c1, kind: number, fill: 5, center: 0, spread: 1}, {name: c2, kind: number, fill: 5, center: 0, spread: 1}],
 layers: [{activation: identity, rows: [[0], [1], [1]]}]}`
	converse(t, sum, nil, send(",\n1,2\n,\n3,4\n", "prediction", "10", "3", "10", "7"))
}
