package heightfield

// Interpolation is the shape of the surface between samples. It has the values of terrain.Interpolation, so that one converts to the other.
type Interpolation string

// Interpolations.
const (
	Bicubic  Interpolation = "bicubic" // the spline of Catmull and Rom (1974)
	Bilinear Interpolation = "bilinear"
)

// Weights returns the weights of four samples in a row, for the point at t from the second to the third.
func (i Interpolation) Weights(t float64) [4]float64 {
	if i == Bilinear {
		return [4]float64{0, 1 - t, t, 0}
	}
	return [4]float64{
		((-t+2)*t - 1) * t / 2,
		((3*t-5)*t*t + 2) / 2,
		((-3*t+4)*t + 1) * t / 2,
		(t - 1) * t * t / 2,
	}
}

// SlopeWeights is like [Interpolation.Weights], for the rise per cell. The true slope of a bilinear surface jumps at
// every sample, so its weights blend the central differences at the two samples instead.
func (i Interpolation) SlopeWeights(t float64) [4]float64 {
	if i == Bilinear {
		return [4]float64{(t - 1) / 2, -t / 2, (1 - t) / 2, t / 2}
	}
	return [4]float64{
		((-3*t+4)*t - 1) / 2,
		(9*t - 10) * t / 2,
		((-9*t+8)*t + 1) / 2,
		(3*t - 2) * t / 2,
	}
}

// Stencil is the 4x4 samples around a cell, in rows. They determine the surface within it.
type Stencil [4][4]float32

// WeightedSum applies one set of weights along the rows and another down the columns.
func (s *Stencil) WeightedSum(across, down [4]float64) (sum float64) {
	for j, row := range s {
		sum += down[j] * (across[0]*float64(row[0]) + across[1]*float64(row[1]) + across[2]*float64(row[2]) + across[3]*float64(row[3]))
	}
	return sum
}
