// Scan times the opening of a large scan: reading it, and building or loading its hierarchy.
// It first writes the file, a rippled square as a binary PLY, if that is not there. docs/clusters.md has the figures.
package main

import (
	"bufio"
	"context"
	"encoding/binary"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"log"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"time"

	"github.com/scarp3d/scarp/internal/cluster"
	"github.com/scarp3d/scarp/mesh/ply"
)

func main() {
	side := flag.Int("side", 2236, "quads along each side of a new file")
	noise := flag.Float64("noise", 0, "standard deviation of a new file's positions, where the square is 2 across")
	flag.Parse()
	if flag.NArg() != 1 || *side < 1 {
		log.Fatal("usage: scan [-side N] [-noise X] FILE.ply")
	}
	run := open
	if _, err := os.Stat(flag.Arg(0)); errors.Is(err, fs.ErrNotExist) {
		run = func(path string) error { return write(path, *side, *noise) }
	}
	if err := run(flag.Arg(0)); err != nil {
		log.Fatal(err)
	}
}

func open(path string) error {
	start := time.Now()
	model, err := ply.Read(os.DirFS(filepath.Dir(path)), filepath.Base(path))
	if err != nil {
		return err
	}
	read := time.Now()
	h, err := cluster.Of(context.Background(), model.Meshes[0], nil)
	if err != nil {
		return err
	}
	fmt.Printf("read in %.2f s, and %d clusters in %.2f s\n", read.Sub(start).Seconds(), len(h.Clusters), time.Since(read).Seconds())
	return nil
}

func write(path string, n int, noise float64) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	// The writer keeps its first error for Flush.
	w, random := bufio.NewWriter(file), rand.New(rand.NewPCG(1, 1))
	_, _ = fmt.Fprintf(w, "ply\nformat binary_little_endian 1.0\nelement vertex %d\nproperty float x\nproperty float y\nproperty float z\n"+
		"element face %d\nproperty list uchar int vertex_indices\nend_header\n", (n+1)*(n+1), 2*n*n)
	put := func(word uint32) { _, _ = w.Write(binary.LittleEndian.AppendUint32(w.AvailableBuffer(), word)) }
	for i := range (n + 1) * (n + 1) {
		x, z := 2*float64(i%(n+1))/float64(n)-1, 2*float64(i/(n+1))/float64(n)-1
		for _, value := range [3]float64{x, 0.05 * math.Sin(9*x) * math.Sin(7*z), z} {
			put(math.Float32bits(float32(value + noise*random.NormFloat64())))
		}
	}
	for i := range n * n {
		for _, triangle := range [2][3]int{{0, n + 1, 1}, {1, n + 1, n + 2}} {
			_ = w.WriteByte(3)
			for _, offset := range triangle {
				put(uint32(i/n*(n+1) + i%n + offset))
			}
		}
	}
	fmt.Println("written: run again to open it")
	return errors.Join(w.Flush(), file.Close())
}
