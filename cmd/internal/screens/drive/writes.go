package drive

// A writeQueue writes one file again and again in the background, in order. The zero value is idle.
type writeQueue struct {
	latest chan error // gives the outcome of the last write; nil once that has been taken
}

// add starts a write after any earlier one, whose outcome then no longer matters.
func (q *writeQueue) add(write func() error) {
	earlier, done := q.latest, make(chan error, 1)
	q.latest = done
	go func() {
		if earlier != nil {
			<-earlier
		}
		done <- write()
	}()
}

// poll gives finish the outcome of the last write, if that has just ended.
func (q *writeQueue) poll(finish func(error)) {
	if len(q.latest) > 0 {
		q.wait(finish)
	}
}

// wait is poll that first waits for a write that is under way.
func (q *writeQueue) wait(finish func(error)) {
	if q.latest != nil {
		err := <-q.latest
		q.latest = nil
		finish(err)
	}
}
