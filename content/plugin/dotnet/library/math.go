package library

import (
	"math"

	"footplate/content/plugin/dotnet/interp"
	"footplate/content/plugin/internal/sandbox"
)

func mathClasses() []class {
	choose := func(f func(x, y float64) float64, sign int) interp.Func {
		return func(c call) value {
			if isFloat(c.Param(0)) {
				return double(f(c.A[0].Float(), c.A[1].Float()))
			}
			return c.A[boolean(sign*compare(c.Machine, c.A[0], c.A[1], c.Param(0)) < 0).N]
		}
	}
	table := decimalRounding().With(members{
		"Max(*,*)":           choose(math.Max, 1),
		"Min(*,*)":           choose(math.Min, -1),
		"BigMul(int,int)":    func(c call) value { return long(c.A[0].N * c.A[1].N) },
		"Log(double,double)": func(c call) value { return double(math.Log(c.A[0].Float()) / math.Log(c.A[1].Float())) },
		"Abs(sbyte|short|int|long)": func(c call) value {
			return c.Narrow(long(max(c.A[0].N, -c.A[0].N)), c.Param(0), true)
		},
		"Abs(Decimal)": func(c call) value {
			c.Field(3).N &= math.MaxInt32
			return c.A[0]
		},
		"Sign(*)": func(c call) value {
			if c.A[0].IsFloat() && math.IsNaN(c.A[0].Float()) {
				c.Raise("ArithmeticException", "Function does not accept floating point Not-a-Number values.")
			}
			return integer(compare(c.Machine, c.A[0], c.Zero(c.Param(0)), c.Param(0)))
		},
		"IEEERemainder(double,double)": func(c call) value {
			c.Remainder(c.A[0].Float(), c.A[1].Float()) // for its price
			return double(math.Remainder(c.A[0].Float(), c.A[1].Float()))
		},
		"Round(double,int?,MidpointRounding?)": round,
	})
	for name, f := range map[string]func(float64) float64{
		"Abs": math.Abs, "Acos": math.Acos, "Asin": math.Asin, "Atan": math.Atan, "Ceiling": math.Ceil, "Cos": math.Cos,
		"Cosh": math.Cosh, "Exp": math.Exp, "Floor": math.Floor, "Log": math.Log, "Log10": sandbox.Log10, "Sin": math.Sin,
		"Sinh": math.Sinh, "Sqrt": math.Sqrt, "Tan": math.Tan, "Tanh": math.Tanh, "Truncate": math.Trunc,
	} {
		table[name+"(double|float)"] = func(c call) value { return double(f(c.A[0].Float())) }
	}
	for name, f := range map[string]func(x, y float64) float64{"Atan2": math.Atan2, "Pow": math.Pow} {
		table[name+"(double,double)"] = func(c call) value { return double(f(c.A[0].Float(), c.A[1].Float())) }
	}
	return []class{{Name: "System.Math", Members: table}, randomClass()}
}

func round(c call) value {
	x, places := c.A[0].Float(), c.Option("int").Int()
	inRange(c, places >= 0 && places <= 15)
	if math.Abs(x) >= 1e16 {
		return c.A[0]
	}
	scale := math.Pow10(places)
	if rounding(c.Option("MidpointRounding").N) == awayFromZero {
		return double(math.Round(x*scale) / scale)
	}
	return double(math.RoundToEven(x*scale) / scale)
}

// Random is Knuth's subtractive generator, with the constants that give .NET's numbers for a seed.
const (
	randomState, randomPlace = 0, 1 // its slots

	randomSize, randomLag, randomSeed = 55, 21, 161803398
	randomModulus                     = math.MaxInt32
)

func randomClass() class {
	sample := func(c call) float64 { return float64(nextRandom(c)) * (1.0 / randomModulus) }
	return class{Name: "System.Random", Fields: "state:int[] place:int", Members: members{
		".ctor()":               do(func(c call) { seedRandom(c, chance(c.Machine)) }),
		".ctor(int)":            do(func(c call) { seedRandom(c, int32(c.A[1].N)) }),
		"Next()":                func(c call) value { return integer(int(nextRandom(c))) },
		"NextDouble() Sample()": func(c call) value { return double(sample(c)) },
		"Next(int,int?)": func(c call) value {
			least := int64(0)
			if len(c.A) == 3 {
				least = c.A[1].N
			}
			span := c.A[len(c.A)-1].N - least
			inRange(c, span >= 0)
			fraction := sample(c)
			if span > math.MaxInt32 {
				fraction = (fraction + sample(c)*randomModulus) / randomModulus
			}
			return long(least + int64(fraction*float64(span)))
		},
		"NextBytes(byte[])": do(func(c call) {
			for i := range part(c, 1) {
				c.A[1].Field(i).N = int64(nextRandom(c) % 256)
			}
		}),
	}}
}

// chance returns a seed for something that .NET would seed from the clock. The first is the host's
// own. Each later one differs, so a plug-in that makes a Random for each number gets many numbers.
func chance(m *machine) int32 {
	const root, stride = "chances", 0x61C88647
	count := m.Root(root).N
	m.SetRoot(root, long(count+1))
	return m.Seed + int32(count)*stride
}

func subtractRandom(a, b int32) int32 {
	n := a - b
	if n < 0 {
		n += randomModulus
	}
	return n
}

func seedRandom(c call, seed int32) {
	var state [randomSize]int32
	seed = max(seed, -randomModulus)
	last, next := randomSeed-max(seed, -seed), int32(1)
	state[randomSize-1] = last
	for i := 1; i < randomSize; i++ {
		state[randomLag*i%randomSize-1] = next
		last, next = next, subtractRandom(last, next)
	}
	for i := range 4 * randomSize {
		state[i%randomSize] = subtractRandom(state[i%randomSize], state[(i+31)%randomSize])
	}
	*c.Field(randomState) = c.NewArray(c.Type("int[]"), randomSize)
	for i, n := range state {
		c.Field(randomState).Field(i).N = int64(n)
	}
}

func nextRandom(c call) int32 {
	state, place := c.Field(randomState).R.Fields, c.Field(randomPlace).Int()
	n := int32(state[place].N - state[(place+randomLag)%randomSize].N)
	n = subtractRandom(min(n, randomModulus-1), 0)
	state[place].N = int64(n)
	*c.Field(randomPlace) = integer((place + 1) % randomSize)
	return n
}
