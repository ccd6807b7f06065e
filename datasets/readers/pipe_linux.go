package readers

import (
	"io"
	"os"
	"time"

	"golang.org/x/sys/unix"
)

// eagerTime is a few times what it takes to wake a sleeping core.
const eagerTime = 100 * time.Microsecond

// eagerReader stays awake for a writer that asks its next question as soon as it has an answer.
// Waking up would take about as long as answering. After one longer wait, it sleeps at once again.
type eagerReader struct {
	file     *os.File
	watched  []unix.PollFd
	lastWait time.Duration
}

// livePipe suits a pipe both to a writer of a whole file and to a writer of one row at a time.
func livePipe(file *os.File) io.Reader {
	unix.FcntlInt(file.Fd(), unix.F_SETPIPE_SZ, pieceBytes) // room for a batch worth sharing among threads; a refusal only costs speed
	return &eagerReader{file, []unix.PollFd{{Fd: int32(file.Fd()), Events: unix.POLLIN}}, eagerTime}
}

func (r *eagerReader) Read(into []byte) (int, error) {
	start := time.Now()
	for r.lastWait < eagerTime && time.Since(start) < eagerTime {
		if ready, _ := unix.Poll(r.watched, 0); ready != 0 { // Read reports any error
			break
		}
		unix.Syscall(unix.SYS_SCHED_YIELD, 0, 0, 0) // the writer may need this very core
	}
	n, err := r.file.Read(into)
	r.lastWait = time.Since(start)
	return n, err
}
