package crash

import (
	"bufio"
	"bytes"
	"cmp"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"footplate/cmd/internal/system/atomicfile"
	"footplate/cmd/internal/system/term"
	"footplate/cmd/internal/system/userfile"
	"footplate/sim/save"
)

// The names in and beside a report's folder.
const (
	reportsFolder = "crashes"
	logFile       = "log.txt"
	recordingFile = "drive.rec"
	newsFile      = "latest.txt" // what the user has not yet been told in a window
)

// Serve returns at once, unless this process was started as a monitor. Then it does that job and exits.
func Serve() {
	dir, monitor := os.LookupEnv(folderVariable)
	if !monitor {
		return
	}
	signal.Ignore(os.Interrupt, syscall.SIGQUIT, syscall.SIGTERM, syscall.SIGHUP) // a terminal sends them to both processes
	if r := listen(os.Stdin); r.trace.Len() > 0 {
		for line := range strings.Lines(r.save(dir)) {
			term.Line(os.Stderr, "%s", strings.TrimSpace(line))
		}
	}
	os.Exit(0)
}

// A report is what has come down the pipe.
type report struct{ notes, trace, recording bytes.Buffer }

func listen(pipe io.Reader) *report {
	r, in := &report{}, bufio.NewReader(pipe)
	for {
		line, _ := in.ReadBytes('\n')
		if len(line) == 0 {
			return r
		}
		switch line[0] {
		case noteMark:
			r.notes.Write(line[1:])
		case freshMark:
			r.recording.Reset()
		case recordingMark:
			r.recording.Write(line[1:])
		default:
			r.trace.Write(line)
		}
	}
}

// save writes the report under dir or, failing that, among the temporary files. It returns what to tell the user.
func (r *report) save(dir string) (news string) {
	var err error
	if dir != "" {
		reports := filepath.Join(dir, reportsFolder)
		news, err = r.write(reports)
		if err == nil {
			_ = userfile.Write(filepath.Join(reports, newsFile), []byte(news)) // the terminal is told anyway
			return news
		}
	}
	news, second := r.write(os.TempDir())
	if second != nil {
		return "Footplate has crashed, and its log could not be kept: " + cmp.Or(err, second).Error()
	}
	return news
}

func (r *report) write(parent string) (news string, err error) {
	if err := os.MkdirAll(parent, 0o777); err != nil {
		return "", err
	}
	dir, err := os.MkdirTemp(parent, time.Now().Format("footplate-2006-01-02-1504-"))
	if err != nil {
		return "", err
	}
	log, recording := filepath.Join(dir, logFile), filepath.Join(dir, recordingFile)
	if err := os.WriteFile(log, []byte(r.notes.String()+"\n"+r.trace.String()), 0o666); err != nil {
		return "", err
	}
	news = "The crash is a fault in Footplate, not in anything that you did. Please report it with this log:\n" + log
	if atomicfile.Write(recording, func(w io.Writer) error { return save.MendRecording(w, bytes.NewReader(r.recording.Bytes())) }) == nil {
		news += "\nBeside it, " + recordingFile + " has the last minutes of your drive. footplate drive --replay plays it up to the crash, and --resume goes on from just before."
	}
	return news, nil
}

// TakeNews returns, once, what there is to say of the last crash that was reported under dir.
func TakeNews(dir string) string {
	if dir == "" {
		return ""
	}
	path := filepath.Join(dir, reportsFolder, newsFile)
	news, err := os.ReadFile(path)
	if err != nil || os.Remove(path) != nil {
		return ""
	}
	return string(news)
}
