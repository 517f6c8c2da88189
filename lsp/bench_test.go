package lsp

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"
)

// largeHeader returns about 11,000 lines, as an engine's shared headers have.
func largeHeader() string {
	var b strings.Builder
	for i := range 1000 {
		fmt.Fprintf(&b, `// Layer %[1]d of the material.
#define WEIGHT%[1]d(x) saturate((x) * 0.%[1]d)
struct Layer%[1]d { float3 tint; float roughness; };
float3 blend%[1]d(Layer%[1]d layer, float3 normal, float3 view) {
    float3 sum = 0;
    for (int i = 0; i < 4; i++) {
        float facing = WEIGHT%[1]d(dot(normalize(normal + i), view));
        sum += lerp(layer.tint, view.zyx, pow(facing, layer.roughness));
    }
    return sum;
}
`, i)
	}
	return b.String()
}

// BenchmarkSession times round trips over JSON-RPC. Each question is the first after an edit.
func BenchmarkSession(b *testing.B) {
	const name = "a.hlsl"
	for _, bench := range []struct {
		name string
		ask  func(*client)
	}{
		{"diagnostics", nil},
		{"completion", func(c *client) { c.complete(name, "result[id] = ^") }},
		{"member", func(c *client) { c.complete(name, "first.^Sample") }},
		{"hover", func(c *client) { c.hover(name, "ga^in *") }},
		{"rootsig", func(c *client) { c.hover(name, "S^RV") }},
	} {
		b.Run(bench.name, func(b *testing.B) {
			c := start(b, "layers.hlsli", largeHeader())
			c.show(name, "#include \"layers.hlsli\"\n"+blur)
			var times []time.Duration
			for b.Loop() {
				began := time.Now()
				c.replace(name, "gain *", "gain *")
				c.expect(name)
				if bench.ask != nil {
					began = time.Now()
					bench.ask(c)
				}
				times = append(times, time.Since(began))
			}
			slices.Sort(times)
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(times[len(times)/2].Seconds()*1000, "median-ms")
			b.ReportMetric(times[len(times)*95/100].Seconds()*1000, "p95-ms")
		})
	}
}
