package formula

import (
	"math"
	"slices"
	"strings"
	"testing"
)

// The test's variables: speed is 20 and speed[i] is 10i; lamp[i] is i+1; time is 3600.
func testLookup(name string) (Symbol, bool) {
	s, ok := map[string]Symbol{"speed": {0, true, true}, "lamp": {1, false, true}, "time": {2, true, false}}[name]
	return s, ok
}

type testSource struct{}

func (testSource) Read(slot, index int, indexed bool) float64 {
	switch {
	case slot == 0 && indexed:
		return 10 * float64(index)
	case slot == 0:
		return 20
	case slot == 1:
		return float64(index + 1)
	}
	return 3600
}

func testEnv() *Env { return &Env{Source: testSource{}, Value: 7, Delta: 0.5, State: 2} }

type compiler func(string, Lookup) (*Program, *Error)

func mustCompile(t testing.TB, compile compiler, text string) *Program {
	t.Helper()
	p, err := compile(text, testLookup)
	if err != nil {
		t.Fatalf("%.60s: %v", text, err)
	}
	return p
}

func checkValues(t *testing.T, compile compiler, cases map[string]float64) {
	t.Helper()
	for text, want := range cases {
		if got := mustCompile(t, compile, text).Run(testEnv()); math.Abs(got-want) > 1e-12 {
			t.Errorf("%s = %v, want %v", text, got, want)
		}
	}
}

func TestOperatorsBindAsAuthorsExpect(t *testing.T) {
	checkValues(t, Compile, map[string]float64{
		"8/4/2": 4, "speed/4/2": 10, "speed/10/4/2": 4, "speed/2*5": 50, "1*2/0+3": 3,
		"10-3-2": 5, "speed-3+2": 19, "1+2*3": 7, "(1+2)*3": 9, "-speed+1": -19, "2*-speed": -40, "1--1": 2,
		"!1==2": 1, "!speed>30": 1, "!0&0": 0, "!0+1": 0, "!!speed": 1, "1&!0": 1,
		"1|1&0": 1, "1^1&0": 1, "1|1^1": 1, "3>2>1": 0, "1<=2<=3": 1, "speed!=20": 0, "speed>=20": 1,
		"1.5e-1*speed": 3, ".5+2.": 2.5, "time>=1:00 & time<1:00:01": 1, " \tSPEED\u00a0+ 1": 21,
	})
}

func TestEveryDocumentedFunction(t *testing.T) {
	cases := map[string]float64{
		"Plus[1,2,speed]": 23, "Subtract[5,3]": 2, "Minus[2]": -2, "Times[2,3,4]": 24, "Divide[1,4]": 0.25,
		"Equal[1,1]": 1, "Unequal[1,1]": 0, "Less[1,2]": 1, "Greater[1,2]": 0, "LessEqual[2,2]": 1, "GreaterEqual[1,2]": 0,
		"Not[3]": 0, "And[1,2,0]": 0, "Or[0,0,3]": 1, "Xor[1,2]": 0, "Reciprocal[4]": 0.25,
		"Power[2,3,2]": 512, "Power[-2,2]": 4, "Power[0,0]": 1, "Quotient[-7,2]": -4, "Mod[-7,2]": 1,
		"Min[3,1,2]": 1, "Max[3,speed,2]": 20, "Abs[-2]": 2, "Sign[-3]": -1, "Floor[-1.5]": -2, "Ceiling[1.2]": 2,
		"Round[2.5]": 2, "Round[3.5]": 4, "Random[3,3]": 3, "RandomInt[3,4]": 3, "Exp[1]": math.E, "Log[Exp[2]]": 2,
		"Sqrt[9]": 3, "Sin[Pi/2]": 1, "Cos[0]": 1, "Tan[Pi/4]": 1, "ArcTan[1]": math.Pi / 4, "If[speed,1,2]": 1,
		"Pi": math.Pi, "value": 7, "delta": 0.5, "currentState": 2,
	}
	checkValues(t, Compile, cases)
	tried := map[string]bool{}
	for text := range cases {
		name, _, _ := strings.Cut(text, "[")
		tried[name] = true
	}
	for _, name := range Names() {
		if !tried[name] {
			t.Errorf("%s is not tried", name)
		}
	}
}

func TestUndefinedResultsAreZero(t *testing.T) {
	checkValues(t, Compile, map[string]float64{
		"speed/0+1": 1, "Mod[speed,0]+1": 1, "Quotient[1,0]+1": 1, "Reciprocal[0]+1": 1, "Log[0]+1": 1, "Sqrt[-1]+1": 1,
		"Power[-2,0.5]+1": 1, "Power[2,-1]": 0, "Tan[Pi/2]": 0, "Exp[1e9]+1": 1, "speed*1e308*1e308": 0,
	})
}

func TestConditionsAndIndices(t *testing.T) {
	checkValues(t, Compile, map[string]float64{
		"if[speed>30,1,2]+3": 5, "if[speed>3,1,2]+3": 4, "3+if[0,1,if[speed,4,5]]*2": 11, "-if[1,1,2]": -1,
		"speed[if[speed,1,2]]": 10, "speed[-1]": -10, "lamp[2.5]": 3, "lamp[lamp[1]+1]": 4,
	})
}

func TestPostfixNotation(t *testing.T) {
	checkValues(t, CompilePostfix, map[string]float64{
		"speed 2 * 1 +": 41, "8 4 / 2 /": 1, "speed ~ *": 400, "1 speed <> -": 19, "0 1 2 ?": 2, "speed 2 3 fma": 43,
		"speed ++ ++ --": 21, "1 1 !&": 0, "0 0 !|": 1, "speed ! ": 0, "2 speedIndex": 20, "4 lamp": 5,
		"-3 abs value min": 3, "5 5 random": 5, "speed minus": -20,
	})
}

func TestFaultsAreFoundWhereTheyAre(t *testing.T) {
	for _, c := range []struct {
		compile compiler
		text    string
		fault   Fault
		offset  int
	}{
		{Compile, "1 + sped * 2", UnknownName, 4},
		{Compile, "if[speed > 1, 2", Syntax, 2},
		{Compile, "(1+2", Syntax, 0},
		{Compile, "1+2)", Syntax, 3},
		{Compile, "speed = 1", Syntax, 6},
		{Compile, "1,5", Syntax, 1},
		{Compile, "1 + if[1,2]", Syntax, 4},
		{Compile, "sin(1)", Syntax, 0},
		{Compile, "lamp", Syntax, 0},
		{Compile, "time[1]", Syntax, 4},
		{Compile, "2 * 1.2.3", Syntax, 4},
		{Compile, "", Syntax, 0},
		{Compile, strings.Repeat("(", 100_000) + "1" + strings.Repeat(")", 100_000), TooLarge, MaxDepth},
		{Compile, strings.Repeat("-", 100_000) + "1", TooLarge, MaxDepth},
		{Compile, strings.Repeat("abs[", 100_000), TooLarge, 4 * MaxDepth},
		{Compile, strings.Repeat("1+", MaxLength), TooLarge, 0},
		{CompilePostfix, "1 +", Syntax, 2},
		{CompilePostfix, "1 2", Syntax, 0},
		{CompilePostfix, "1 sped", UnknownName, 2},
	} {
		_, err := c.compile(c.text, testLookup)
		if err == nil || err.Fault != c.fault || err.Offset != c.offset {
			t.Errorf("%.30q: got %#v, want fault %d at %d", c.text, err, c.fault, c.offset)
		}
	}
}

func TestLongChainsAreNotNesting(t *testing.T) {
	checkValues(t, Compile, map[string]float64{
		strings.Repeat("speed+", 5000) + "0":                                  100_000,
		strings.Repeat("speed/", 5000) + "1":                                  1,
		strings.Repeat("if[speed<0,1,", 500) + "9" + strings.Repeat("]", 500): 9,
	})
}

func TestRandomNumbersAreFreshUnlessFixed(t *testing.T) {
	env := testEnv()
	fresh, fixed := mustCompile(t, Compile, "randomInt[2,5]"), mustCompile(t, Compile, "random[0,1,1]")
	first, seen := fixed.Run(env), map[float64]bool{}
	for range 100 {
		seen[fresh.Run(env)] = true
	}
	if len(seen) != 3 || !seen[2] || !seen[3] || !seen[4] {
		t.Errorf("randomInt[2,5] gave %v", seen)
	}
	if fixed.Run(env) != first {
		t.Error("a fixed number changed")
	}
	if env.Fixed++; fixed.Run(env) == first {
		t.Error("another seed gave the same fixed number")
	}
}

func TestUsesKnowConstantIndices(t *testing.T) {
	got := slices.Collect(mustCompile(t, Compile, "lamp[3+4] + speed[-1] + lamp[time]").Uses())
	want := []Use{{1, 7, true, false}, {0, -1, true, false}, {2, 0, false, false}, {1, 0, true, true}}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

const typical = "if[lamp[7]==1 & speed>0.1, min[value+delta*speed/0.43, 6.28], max[0, value-0.5*delta]]"

func TestRunningAllocatesNothing(t *testing.T) {
	p, env := mustCompile(t, Compile, typical), testEnv()
	if n := testing.AllocsPerRun(10, func() { p.Run(env) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func BenchmarkRun(b *testing.B) {
	p, env := mustCompile(b, Compile, typical), testEnv()
	for b.Loop() {
		p.Run(env)
	}
}

func BenchmarkCompile(b *testing.B) {
	for b.Loop() {
		mustCompile(b, Compile, typical)
	}
}

func FuzzCompile(f *testing.F) {
	for _, seed := range []string{typical, "!-8/4/2|1:30", "power[2,3,random[1,2,1]]", "1 speed ~ <> 3 fma ? 2 lamp +"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, compile := range []compiler{Compile, CompilePostfix} {
			p, err := compile(text, testLookup)
			if err != nil {
				if err.Offset < 0 || err.Offset > len(text) {
					t.Fatalf("offset %d is outside the formula", err.Offset)
				}
				continue
			}
			env := testEnv()
			env.stack = make([]float64, p.depth) // no slack, so a wrong depth shows
			if x := p.Run(env); math.IsNaN(x) || math.IsInf(x, 0) {
				t.Fatalf("result %v", x)
			}
		}
	})
}
