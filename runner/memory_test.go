package runner

import (
	"strings"
	"testing"

	"percept/internal/memory"
)

func TestAsManyRunsTrainAtOnceAsFit(t *testing.T) {
	p := planOf(t, "dataset: {builtin: iris}\nmodel: {hidden: [4000, 4000]}\n")
	setting := &p.Settings[0]
	tasks := []*task{{setting: setting}, {setting: setting, repeat: 1}, {setting: setting, repeat: 2}}
	for runs, want := range map[float64]int{0.5: 0, 1.5: 1, 2.5: 2, 10: 3} {
		got, err := p.runsThatFit(tasks, 8, memory.Limit{Bytes: runs * p.Memory(setting), Source: "the test allows"})
		if got != want || (err != nil) != (want == 0) {
			t.Errorf("with room for %g runs: %d, %v", runs, got, err)
		} else if err != nil && !strings.Contains(err.Error(), "for the model (4-4000-4000-3)") {
			t.Errorf("the message is %q", err)
		}
	}
}
