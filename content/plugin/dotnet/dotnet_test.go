package dotnet

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"footplate/content"
	"footplate/content/plugin/disk"
	"footplate/content/plugin/dotnet/interp"
)

const (
	budget     = 40_000_000
	suitesPath = `C:\train\Suites.exe`
)

var suites = []string{"Language", "Texts", "Collections", "Systems"}

func fixture(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func fixtures(t testing.TB) fstest.MapFS {
	return fstest.MapFS{
		"train/Suites.exe":    {Data: fixture(t, "Suites.exe")},
		"train/Neighbour.dll": {Data: fixture(t, "Neighbour.dll")},
		"secret.txt":          {Data: []byte("outside the mount")},
	}
}

func newMachine(files fstest.MapFS) *interp.Machine {
	folder, _ := content.NewLibrary(files, "test").Root().Find("train")
	return New(interp.Host{
		Disk: disk.New(`C:\train`, folder),
		Now:  func() time.Time { return time.Date(2020, 1, 2, 3, 4, 5, 0, time.UTC) },
	})
}

// call runs a static method of the fixture that takes strings, and gives its result as a string.
func call(m *interp.Machine, budget int, class, method string, args ...string) (result string, err error) {
	err = m.Run(budget, func() {
		a, err := m.Load(suitesPath)
		if err != nil || a.Find(class) == nil {
			m.Stop(interp.Invalid, "it has no %s", class)
		}
		var values []interp.Value
		for _, arg := range args {
			values = append(values, m.NewString(arg))
		}
		for _, me := range a.Find(class).Methods() {
			if me.Name == method {
				result = m.Call(me, values...).String()
			}
		}
	})
	return result, err
}

func mustCall(t testing.TB, m *interp.Machine, class, method string, args ...string) string {
	t.Helper()
	result, err := call(m, budget, class, method, args...)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func stored(t testing.TB, m *interp.Machine) []byte {
	t.Helper()
	data, err := json.Marshal(m.Snapshot())
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func restore(t testing.TB, m *interp.Machine, data []byte) *interp.Machine {
	t.Helper()
	var s interp.Snapshot
	err := errors.Join(json.Unmarshal(data, &s), m.Restore(s))
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func recorded(t testing.TB, suite string) []string {
	return strings.Split(strings.TrimSuffix(string(fixture(t, suite+".txt")), "\n"), "\n")
}

func TestSuitesAnswerAsARealRuntimeDoes(t *testing.T) {
	for _, suite := range suites {
		t.Run(suite, func(t *testing.T) {
			m := newMachine(fixtures(t))
			mustCall(t, m, "Suites", "Begin", suite)
			for i, want := range append(recorded(t, suite), "") {
				got := mustCall(t, m, "Suites", "Next")
				if got != want {
					t.Errorf("line %d:\n got %s\nwant %s", i+1, got, want)
				}
			}
		})
	}
}

func TestARestoredMachineKeepsInStep(t *testing.T) {
	files := fixtures(t)
	for _, suite := range suites {
		t.Run(suite, func(t *testing.T) {
			steady := newMachine(files)
			mustCall(t, steady, "Suites", "Begin", suite)
			for i := range recorded(t, suite) {
				before := stored(t, steady)
				fresh := restore(t, newMachine(files), before)
				if !bytes.Equal(stored(t, fresh), before) {
					t.Fatalf("line %d: restoring changed the snapshot", i+1)
				}
				want := mustCall(t, steady, "Suites", "Next")
				after, used := stored(t, steady), steady.Used()
				for _, m := range []*interp.Machine{fresh, restore(t, steady, before)} {
					got := mustCall(t, m, "Suites", "Next")
					if got != want || !bytes.Equal(stored(t, m), after) || m.Used() != used {
						t.Fatalf("line %d: got %q in %d instructions, want %q in %d, and the same state", i+1, got, m.Used(), want, used)
					}
				}
			}
		})
	}
}

func TestMisuseIsStoppedWithItsReason(t *testing.T) {
	const slow, deep, large = "instructions without answering", "nested too deeply", "MiB of memory"
	for _, c := range []struct {
		method string
		cause  interp.Cause
		words  string
	}{
		{"Loop", interp.Limit, slow + ", in Misuse.Loop"},
		{"ThrowingLoop", interp.Limit, slow}, {"LibraryLoop", interp.Limit, slow}, {"RegexLoop", interp.Limit, slow},
		{"FormatLoop", interp.Limit, slow}, {"DecimalLoop", interp.Limit, slow}, {"FileLoop", interp.Limit, slow},
		{"QueryLoop", interp.Limit, slow},
		{"LongSeparator", interp.Limit, slow}, {"LongName", interp.Limit, slow}, {"LongFormat", interp.Unhandled, "FormatException"},
		{"Recursion", interp.Limit, deep}, {"LibraryRecursion", interp.Limit, deep}, {"GenericRecursion", interp.Limit, deep},
		{"DeepQuery", interp.Limit, deep},
		{"HugeArray", interp.Limit, large}, {"HugeGrid", interp.Limit, large}, {"HugeString", interp.Limit, "it "},
		{"HugePadding", interp.Limit, large}, {"ManyObjects", interp.Limit, large},
		{"Unhandled", interp.Unhandled, "System.InvalidOperationException (no brakes) in Misuse.Unhandled"},
		{"Lacking", interp.Lacking, "System.Collections.BitArray::.ctor(int)"},
		{"Overlap", interp.Lacking, "Misuse+Both"},
		{"LookAhead", interp.Lacking, "a(?=b)"},
		{"Network", interp.Refused, "the network"}, {"Threads", interp.Refused, "threads"}, {"WaitingTask", interp.Refused, "threads"},
		{"Native", interp.Refused, "native code"},
	} {
		t.Run(c.method, func(t *testing.T) {
			m := newMachine(fixtures(t))
			sound := stored(t, m)
			limit := budget
			if strings.Contains(c.words, slow) {
				limit = budget / 40 // BenchmarkStopping gives these the whole budget
			}
			_, err := call(m, limit, "Misuse", c.method)
			var fault *interp.Fault
			if !errors.As(err, &fault) || fault.Cause != c.cause || !strings.Contains(fault.Text, c.words) {
				t.Fatalf("got %v, want cause %d and %q", err, c.cause, c.words)
			}
			_, again := call(restore(t, newMachine(fixtures(t)), stored(t, m)), budget, "Misuse", "Garbage")
			if again == nil || again.Error() != err.Error() {
				t.Errorf("a snapshot of the stopped machine gives %v", again)
			}
			mustCall(t, restore(t, m, sound), "Misuse", "Garbage")
		})
	}
}

// Code is not verified, so it can call a member of the library on an object of any class.
func TestAnObjectThatHoldsItselfIsNotTakenForAProperty(t *testing.T) {
	m := newMachine(fixtures(t))
	err := m.Run(budget, func() {
		array := m.NewArray(m.Type("object[]"), 1)
		*array.Field(0) = array
		m.Call(m.Type("MemberInfo").Method("get_Name", "string"), array)
	})
	var fault *interp.Fault
	if !errors.As(err, &fault) || fault.Cause != interp.Invalid {
		t.Errorf("got %v", err)
	}
}

func TestGarbageIsFreeAndALeakIsNot(t *testing.T) {
	const calls = 60 // each takes 2.4 MB
	m := newMachine(fixtures(t))
	for range calls {
		mustCall(t, m, "Misuse", "Garbage")
	}
	for i := range calls {
		_, err := call(m, budget, "Misuse", "Leak")
		if err != nil {
			if i != interp.MaxMemory/2_400_000 {
				t.Errorf("stopped in call %d: %v", i, err)
			}
			return
		}
	}
	t.Error("the leak was not stopped")
}

func TestAFilterThatThrowsDeclines(t *testing.T) {
	got := mustCall(t, newMachine(fixtures(t)), "Misuse", "ThrowingFilter")
	if got != "first" {
		t.Errorf("got %q", got)
	}
}

func TestWindowsBecomeMessages(t *testing.T) {
	m := newMachine(fixtures(t))
	var messages []string
	m.Message = func(text string) { messages = append(messages, text) }
	got := mustCall(t, m, "Misuse", "Windows")
	if got != "3 0" || len(messages) != 2 || messages[0] != "Hello" || !strings.Contains(messages[1], `the window "Settings"`) {
		t.Errorf("got %q and the messages %q", got, messages)
	}
}

func TestFilesOutsideTheMountAreHiddenAndNoneIsWritten(t *testing.T) {
	files := fixtures(t)
	got := mustCall(t, newMachine(files), "Misuse", "Outside")
	if got != "False changed" || !bytes.Equal(files["train/Neighbour.dll"].Data, fixture(t, "Neighbour.dll")) {
		t.Errorf("got %q, or the file has changed", got)
	}
}

func TestChanceHashesAndTheClockComeFromTheHost(t *testing.T) {
	m, other := newMachine(fixtures(t)), newMachine(fixtures(t))
	other.Seed = 1
	got := strings.Fields(mustCall(t, m, "Misuse", "Chance"))
	want := []string{"1559595546", got[1], "1", "-468965076", "01/02/2020", "03:04:05"}
	if !slices.Equal(got, want) || got[1] == got[0] || strings.HasPrefix(mustCall(t, other, "Misuse", "Chance"), got[0]) {
		t.Errorf("got %q, want %q, and other numbers from another seed", got, want)
	}
}

func TestLacksListsWhatWouldStopAnAssembly(t *testing.T) {
	m := newMachine(fixtures(t))
	var got []interp.Lack
	err := m.Run(budget, func() {
		a, _ := m.Load(suitesPath)
		got = a.Lacks()
	})
	want := []interp.Lack{
		{Member: "Misuse::MessageBeep(int)", Needs: "native code"},
		{Member: "System.Collections.BitArray::.ctor(int)"},
		{Member: "System.Console::set_OutputEncoding(Encoding)"},
		{Member: "System.Net.Sockets.TcpClient::.ctor()", Needs: "the network"},
		{Member: "System.Threading.Thread::.ctor(ThreadStart)", Needs: "threads"},
		{Member: "System.Threading.Thread::Start()", Needs: "threads"},
		{Member: "System.Threading.ThreadStart::.ctor(object,IntPtr)", Needs: "threads"},
	}
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestASnapshotThatDoesNotFitIsRefusedAndChangesNothing(t *testing.T) {
	m := newMachine(fixtures(t))
	mustCall(t, m, "Suites", "Begin", "Language")
	good, before := m.Snapshot(), stored(t, m)
	for want, s := range map[error]interp.Snapshot{
		interp.ErrDamagedSnapshot: {Version: 1, Graph: good.Graph[1:]},
		interp.ErrNewerSnapshot:   {Version: 2, Graph: good.Graph},
	} {
		err := m.Restore(s)
		if !errors.Is(err, want) || !bytes.Equal(stored(t, m), before) {
			t.Errorf("got %v, want %v and no change", err, want)
		}
	}
	files := fixtures(t)
	files["train/Suites.exe"].Data = append(files["train/Suites.exe"].Data, 0)
	err := newMachine(files).Restore(good)
	if !errors.Is(err, interp.ErrOtherAssembly) {
		t.Errorf("with another build: got %v", err)
	}
}
