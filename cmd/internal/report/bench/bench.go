// Package bench measures how fast a stretch of line is drawn.
package bench

import (
	"image"
	"image/color"
	"io"
	"math"
	"runtime"
	"slices"
	"time"

	"footplate/cmd/internal/system/term"
	"footplate/content"
	"footplate/render"
	"footplate/render/clock"
	"footplate/sim"
	"footplate/sim/view"
)

const frameTime = time.Second / 60 // of simulation

// A Course is what is measured: a train carried evenly between two track positions.
type Course struct {
	World    *sim.World
	View     *view.View
	From, To float64
	Frames   int // at least 2
	Size     image.Point
}

// Result is the figures. All but the first frame's time and the peak leave out the first frame.
type Result struct {
	GL                    string  `json:"gl"`
	FirstFrame            float64 `json:"first_frame_s"`
	Mean                  float64 `json:"mean_ms"`
	P99                   float64 `json:"p99_ms"`
	Max                   float64 `json:"max_ms"`
	Draws                 float64 `json:"draws_mean"`
	Triangles             float64 `json:"triangles_mean"`
	Blocks                float64 `json:"blocks_mean"`
	BlocksBaked           int     `json:"blocks_baked"`
	AlphaSections         float64 `json:"alpha_sections_mean"`
	AlphaSectionsUploaded float64 `json:"alpha_sections_uploaded_mean"`
	UploadedBytes         float64 `json:"uploaded_bytes_mean"`
	UploadMax             float64 `json:"upload_max_ms"`
	Incomplete            int     `json:"frames_incomplete"` // in which something in view was still on its way
	Allocs                float64 `json:"allocs_per_frame"`
	SteadyAllocs          float64 `json:"allocs_per_steady_frame"` // of those in which nothing was streaming
	PeakMemory            float64 `json:"peak_rss_mib"`
	GraphicsMemory        float64 `json:"graphics_mib"`
}

// Run draws the course. started is when the process did, by package clock.
func (c Course) Run(r *render.Renderer, started time.Duration) Result {
	var (
		scene         content.Scene
		ticker        sim.Clock
		before, after runtime.MemStats
	)
	grid, viewport := c.World.Route().Grid, image.Rectangle{Max: c.Size}
	stride := (c.To - c.From) / float64(c.Frames-1)
	frame := func(i int) {
		c.World.Carry(c.From+stride*float64(i), stride/frameTime.Seconds())
		ticks, blend := ticker.Advance(frameTime)
		for range ticks {
			c.World.Step()
		}
		c.View.Fill(&scene, view.Frame{Aspect: float64(c.Size.X) / float64(c.Size.Y), Blend: blend})
		if i == 0 {
			r.Complete(grid, &scene, c.Size, nil)
		}
		r.Clear(c.Size, color.NRGBA{A: 255})
		r.Draw(grid, &scene, viewport)
		r.Finish()
	}
	frame(0)
	result := Result{GL: r.Name(), FirstFrame: (clock.Now() - started).Seconds()}
	times := make([]float64, 0, c.Frames)
	steady := 0.0
	runtime.ReadMemStats(&after)
	for i := 1; i < c.Frames; i++ {
		before = after
		pending, start := r.Stats().Pending, clock.Now()
		frame(i)
		times = append(times, milliseconds(clock.Now()-start))
		runtime.ReadMemStats(&after)
		stats, allocs := r.Stats(), float64(after.Mallocs-before.Mallocs)
		result.add(stats)
		result.Allocs += allocs
		if pending+stats.Pending == 0 {
			result.SteadyAllocs += allocs
			steady++
		}
	}
	result.SteadyAllocs /= max(steady, 1)
	result.finish(times)
	return result
}

const mebibyte = 1 << 20

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }

func (r *Result) add(s render.Stats) {
	r.Draws += float64(s.Draws)
	r.Triangles += float64(s.Triangles)
	r.Blocks += float64(s.Blocks)
	r.BlocksBaked += s.BlocksBaked
	r.AlphaSections += float64(s.AlphaSections)
	r.AlphaSectionsUploaded += float64(s.AlphaSectionsUploaded)
	r.UploadedBytes += float64(s.UploadedBytes)
	r.UploadMax = max(r.UploadMax, milliseconds(s.UploadTime))
	r.GraphicsMemory = max(r.GraphicsMemory, float64(s.GraphicsBytes)/mebibyte)
	r.Incomplete += min(s.Missing, 1)
}

// finish turns sums into means.
func (r *Result) finish(times []float64) {
	slices.Sort(times)
	for _, t := range times {
		r.Mean += t
	}
	n := float64(len(times))
	r.P99, r.Max, r.PeakMemory = times[int(math.Ceil(0.99*n))-1], times[len(times)-1], peakMemory()/mebibyte
	means := []*float64{&r.Mean, &r.Draws, &r.Triangles, &r.Blocks, &r.AlphaSections, &r.AlphaSectionsUploaded, &r.UploadedBytes, &r.Allocs}
	for _, sum := range means {
		*sum /= n
	}
	for _, figure := range append(means, &r.FirstFrame, &r.SteadyAllocs, &r.P99, &r.Max, &r.UploadMax, &r.PeakMemory, &r.GraphicsMemory) {
		*figure = math.Round(*figure*1000) / 1000
	}
}

// Print writes the figures for people.
func (r Result) Print(w io.Writer) {
	term.Line(w, "Device       %s", r.GL)
	term.Line(w, "First frame  %.2f s", r.FirstFrame)
	term.Line(w, "Frame time   %.2f ms mean, %.2f ms 99th percentile, %.2f ms worst", r.Mean, r.P99, r.Max)
	term.Line(w, "In a frame   %.0f draws, %.0f triangles, %.1f blocks", r.Draws, r.Triangles, r.Blocks)
	term.Line(w, "Allocations  %.1f a frame; %.2f while nothing streams", r.Allocs, r.SteadyAllocs)
	term.Line(w, "Alpha        %.1f sections, of which %.2f re-uploaded", r.AlphaSections, r.AlphaSectionsUploaded)
	term.Line(w, "Streaming    %d blocks baked, %.0f bytes uploaded a frame, at most %.2f ms; %s incomplete",
		r.BlocksBaked, r.UploadedBytes, r.UploadMax, term.Count(r.Incomplete, "frame"))
	term.Line(w, "Memory       %.0f MiB at the peak; %.0f MiB of graphics", r.PeakMemory, r.GraphicsMemory)
}
