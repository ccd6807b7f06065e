//go:build unix

package cli

import (
	"bufio"
	"bytes"
	"io"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"

	"percept/internal/memory"
	"percept/models/predictor"
)

const (
	shortSpec   = "dataset: {builtin: iris}\nstop: {max_epochs: 20}\n"
	endlessSpec = "dataset: {builtin: iris}\nstop: {max_epochs: 100000000, patience: off}\n"
)

// workspace is a folder that holds s.yaml.
type workspace struct {
	*testing.T
	dir string
}

func newWorkspace(t *testing.T, spec string) workspace {
	t.Parallel()
	w := workspace{t, t.TempDir()}
	writeFile(t, filepath.Join(w.dir, "s.yaml"), spec)
	return w
}

// shell prepares a command line, which replaces the shell if it starts with exec.
func (w workspace) shell(line string) *exec.Cmd {
	command := exec.Command("sh", "-c", line)
	command.Dir = w.dir
	return command
}

// expect runs a command, and checks its exit code and a part of its stderr.
func (w workspace) expect(command *exec.Cmd, code int, message string) {
	w.Helper()
	var stderr bytes.Buffer
	if command.Stderr == nil {
		command.Stderr = &stderr
	}
	err := command.Run()
	if command.ProcessState.ExitCode() != code || !strings.Contains(stderr.String(), message) || stackTrace.Match(stderr.Bytes()) {
		w.Fatalf("%v: %v, with stderr %q; want exit code %d and %q", command.Args, err, &stderr, code, message)
	}
}

// results reads the files of a result folder, apart from the journal.
func (w workspace) results(dir string) map[string]string {
	files := map[string]string{}
	err := fs.WalkDir(os.DirFS(filepath.Join(w.dir, dir)), ".", func(path string, entry fs.DirEntry, err error) error {
		if path == ".state" {
			return fs.SkipDir
		}
		if err == nil && !entry.IsDir() {
			files[path] = readFile(w.T, filepath.Join(w.dir, dir, path))
		}
		return err
	})
	if err != nil {
		w.Fatal(err)
	}
	return files
}

func TestSignalsEndARunCleanly(t *testing.T) {
	t.Parallel()
	for signal, code := range map[syscall.Signal]int{syscall.SIGINT: 130, syscall.SIGTERM: 143} {
		t.Run(signal.String(), func(t *testing.T) {
			w := newWorkspace(t, shortSpec)
			w.expect(w.shell("percept run s.yaml"), 0, "")
			earlier := w.results("results/s")

			writeFile(t, filepath.Join(w.dir, "s.yaml"), endlessSpec)
			command := w.shell("exec percept run s.yaml --jobs 1")
			pipe, _ := command.StderrPipe()
			if err := command.Start(); err != nil {
				t.Fatal(err)
			}
			stderr := bufio.NewReader(pipe)
			progress, _ := stderr.ReadString('\n')
			command.Process.Signal(signal)
			rest, _ := io.ReadAll(stderr)
			command.Wait()

			if !strings.HasPrefix(progress, "s: epoch ") {
				t.Errorf("the first line is %q, not progress", progress)
			}
			if got := command.ProcessState.ExitCode(); got != code || !bytes.Contains(rest, []byte("carries on")) {
				t.Errorf("exit code %d and %q; want %d", got, rest, code)
			}
			if !maps.Equal(earlier, w.results("results/s")) {
				t.Error("the earlier results changed")
			}
		})
	}
}

func TestAJobPastTheMemoryAtHandIsRefused(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("ulimit is read on Linux")
	}
	w := newWorkspace(t, "dataset: {builtin: iris}\nmodel: {hidden: [12000, 12000]}\n")
	w.expect(w.shell("ulimit -d 2000000; exec percept run s.yaml"), 2, "of memory, past the 1.91 GiB that ulimit leaves")
	w.expect(w.shell("test ! -e results"), 0, "") // the refused run has claimed no folder
	w.expect(w.shell("ulimit -v 4000000; exec percept check s.yaml --update"), 2, "use smaller layers or batches")
	w.expect(w.shell("echo 'format: 1' >w.yaml; truncate -s 1G w.yaml; ulimit -d 2000000; exec percept export w.yaml --format go"), 2, "needs about 3 GiB")
	w.expect(w.shell("ulimit -v 4000000; exec percept run s.yaml --set 'model.hidden=[8]'"), 0, "")
}

func TestAnExportPastTheMemoryAtHandIsRefused(t *testing.T) {
	p, err := predictor.Parse("w.yaml", []byte(adder))
	if err != nil {
		t.Fatal(err)
	}
	err = checkExportMemory("w.yaml", p, memory.Limit{Bytes: 1 << 10, Source: "this machine has"})
	if err == nil || !strings.Contains(err.Error(), "w.yaml: exporting these weights needs about") {
		t.Errorf("the error is %v", err)
	}
}

func TestClosedPipe(t *testing.T) {
	w := newWorkspace(t, shortSpec+"expect: {epochs: {max: 20}}\n")
	reader, closed, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer closed.Close()
	reader.Close()
	for _, step := range []struct {
		line string
		code int
	}{
		{"run s.yaml", 0},
		{"run s.yaml --set stop.max_epochs=21", 1},
		{"examples iris", 0},
		{"check s.yaml", 1},
		{"check s.yaml --update", 0},
		{"check s.yaml --exact", 0},
	} {
		command := w.shell("exec percept " + step.line)
		command.Stdout, command.Stderr = closed, closed
		w.expect(command, step.code, "")
	}
	if w.results("results/s")["manifest.yaml"] == "" {
		t.Error("the run left no finished results")
	}
}

func TestOutputToAFullDisk(t *testing.T) {
	if _, err := os.Stat("/dev/full"); err != nil {
		t.Skip(err)
	}
	w := newWorkspace(t, shortSpec)
	for _, line := range []string{"--help", "--version", "examples iris", "run s.yaml --dry-run", "run s.yaml", "check --update"} {
		w.expect(w.shell("percept "+line+" >/dev/full"), 2, "no space left")
	}
	w.expect(w.shell("percept check --junit /dev/full"), 2, "no space left")
}

// A limit on the size of files stands in for a disk that fills, in the journal or in the reports.
func TestResultsOnAFullDisk(t *testing.T) {
	w := newWorkspace(t, shortSpec)
	w.expect(w.shell("percept run s.yaml --out out && percept check s.yaml --update"), 0, "")
	earlier, baseline := w.results("out"), readFile(t, filepath.Join(w.dir, "s.baseline.yaml"))

	writeFile(t, filepath.Join(w.dir, "s.yaml"), shortSpec+"seed: 1\n")
	for _, blocks := range []string{"0", "1", "8", "16"} {
		w.expect(w.shell("ulimit -f "+blocks+"; percept run s.yaml --out out"), 2, "file too large")
		if !maps.Equal(earlier, w.results("out")) {
			t.Fatalf("with room for %s blocks, the earlier results changed", blocks)
		}
	}
	w.expect(w.shell("ulimit -f 1; percept check s.yaml --update"), 2, "file too large")
	if readFile(t, filepath.Join(w.dir, "s.baseline.yaml")) != baseline {
		t.Error("the baseline changed")
	}

	w.expect(w.shell("percept run s.yaml --out out && percept run s.yaml --out clean"), 0, "")
	recovered, clean := w.results("out"), w.results("clean")
	for _, name := range []string{"runs.csv", "summary.csv", "history.csv", "weights.yaml"} {
		if recovered[name] != clean[name] || clean[name] == "" {
			t.Errorf("%s differs from that of an undisturbed run", name)
		}
	}
}

func TestReadOnlyFolder(t *testing.T) {
	w := newWorkspace(t, shortSpec)
	w.expect(w.shell(`percept run s.yaml && percept check --update && cp "$(command -v percept)" .`), 0, "")
	earlier := w.results("results/s")
	w.expect(w.shell("chmod -R a+rX,a-w . && chmod a+x .."), 0, "")
	defer w.expect(w.shell("chmod -R u+w ."), 0, "")

	asUser := func(line string) *exec.Cmd {
		command := w.shell(line)
		if os.Geteuid() == 0 { // who may write anywhere
			const nobody = 65534
			command.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
		}
		return command
	}
	if err := asUser(`test -x "$PWD/percept"`).Run(); err != nil {
		t.Skipf("cannot run as an ordinary user here: %v", err)
	}
	w.expect(asUser("./percept run s.yaml --set seed=1 --out results/s"), 2, "permission denied")
	w.expect(asUser("./percept run s.yaml --out new"), 2, "permission denied")
	w.expect(asUser("./percept run s.yaml --dry-run"), 0, "")
	w.expect(asUser("./percept check --exact"), 0, "")
	if !maps.Equal(earlier, w.results("results/s")) {
		t.Error("the earlier results changed")
	}
}
