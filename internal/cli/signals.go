package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"sync/atomic"
	"syscall"
	"time"

	"percept/internal/atomicfile"
)

// interruption is the error of a command that a signal ended.
type interruption syscall.Signal

func (i interruption) Error() string {
	if syscall.Signal(i) == syscall.SIGINT {
		return "interrupted"
	}
	return "terminated"
}

// echoWindow is the time in which a second signal is taken for a copy of the
// first: timeout(1), for one, signals both the process and its group.
const echoWindow = 500 * time.Millisecond

// windDownTime is how long work may go on after a signal. Every file is written so
// that a kill at any moment is safe, so leaving then costs at most a checkpoint.
const windDownTime = time.Second

// unhurriedKey holds, in a context, a flag that spares its work the windDownTime.
type unhurriedKey struct{}

// waitForCleanup lets work take as long as it needs after a signal, unless Ctrl-C comes again.
func waitForCleanup(ctx context.Context) { ctx.Value(unhurriedKey{}).(*atomic.Bool).Store(true) }

// untilSignal runs work under a context that SIGINT or SIGTERM ends, with the interruption
// as its cause. It lets work wind down for a moment, unless Ctrl-C comes again.
func untilSignal(work func(context.Context) error) error {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, syscall.SIGINT, syscall.SIGTERM)
	// A write to a closed pipe is to fail, not to kill a run before its results are saved.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	return windDown(signals, func(ctx context.Context) error {
		// A collection stops every goroutine until all are ready, and one that copies a large
		// checkpoint may not be for seconds. The limit on memory still holds.
		defer context.AfterFunc(ctx, func() { debug.SetGCPercent(-1) })()
		return work(ctx)
	})
}

func windDown(signals <-chan os.Signal, work func(context.Context) error) error {
	var unhurried atomic.Bool
	ctx, cancel := context.WithCancelCause(context.WithValue(context.Background(), unhurriedKey{}, &unhurried))
	defer cancel(nil)
	done := make(chan error, 1)
	go func() { done <- work(ctx) }()

	var first time.Time
	var overdue <-chan time.Time
	for leave := false; !leave; {
		select {
		case err := <-done:
			return withCause(ctx, err)
		case <-overdue:
			leave = !unhurried.Load()
		case received := <-signals:
			if first.IsZero() {
				first, overdue = time.Now(), time.After(windDownTime)
				cancel(interruption(received.(syscall.Signal)))
			}
			leave = received == syscall.SIGINT && time.Since(first) > echoWindow
		}
	}
	atomicfile.RemoveDrafts()
	return context.Cause(ctx)
}

// withCause makes sure that the error of an interrupted command names the signal.
func withCause(ctx context.Context, err error) error {
	switch cause := context.Cause(ctx); {
	case cause == nil || errors.Is(err, cause):
		return err
	case err == nil || errors.Is(err, context.Canceled):
		return cause
	default:
		return fmt.Errorf("%w: %v", cause, err)
	}
}

// abandonable runs work that does not watch the context, and returns without it
// if the context ends first. The work must write nothing.
func abandonable[T any](ctx context.Context, work func() (T, error)) (T, error) {
	var result, zero T
	done := make(chan error, 1)
	go func() {
		var err error
		result, err = work()
		done <- err
	}()
	select {
	case err := <-done:
		return result, err
	case <-ctx.Done():
		return zero, context.Cause(ctx)
	}
}
