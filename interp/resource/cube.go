package resource

import "math"

const cubeFaces = 6

// faceAxes holds, for the faces +X, -X, +Y, -Y, +Z and -Z, the directions in which u and
// v grow and the direction of the face itself.
var faceAxes = [cubeFaces][3][3]float64{
	{{0, 0, -1}, {0, -1, 0}, {1, 0, 0}},
	{{0, 0, 1}, {0, -1, 0}, {-1, 0, 0}},
	{{1, 0, 0}, {0, 0, 1}, {0, 1, 0}},
	{{1, 0, 0}, {0, 0, -1}, {0, -1, 0}},
	{{1, 0, 0}, {0, -1, 0}, {0, 0, 1}},
	{{-1, 0, 0}, {0, -1, 0}, {0, 0, -1}},
}

// majorFace returns the face that a direction meets. Ties go to Z, then Y.
func majorFace(direction [3]float64) int {
	axis := 2
	for _, other := range [2]int{1, 0} {
		if math.Abs(direction[other]) > math.Abs(direction[axis]) {
			axis = other
		}
	}
	if direction[axis] < 0 {
		return 2*axis + 1
	}
	return 2 * axis
}

// onFace expresses a vector in the axes of a face.
func onFace(face int, vector [3]float64) (result [3]float64) {
	for i, axis := range faceAxes[face] {
		result[i] = axis[0]*vector[0] + axis[1]*vector[1] + axis[2]*vector[2]
	}
	return result
}

// project returns where a direction meets a face, from 0 to 1 across it.
func project(face int, direction [3]float64) [3]float64 {
	d := onFace(face, direction)
	return [3]float64{(d[0]/d[2] + 1) / 2, (d[1]/d[2] + 1) / 2}
}

// projectGradient returns how the projected point moves when the direction does.
func projectGradient(face int, direction, gradient [3]float64) (result [3]float64) {
	d, g := onFace(face, direction), onFace(face, gradient)
	for i := range 2 {
		result[i] = (g[i] - d[i]/d[2]*g[2]) / (2 * d[2])
	}
	return result
}

// crossEdge takes a texel that lies just off a face to the neighbouring face.
func crossEdge(face, x, y, size int) (newFace, newX, newY int) {
	if x >= 0 && x < size && y >= 0 && y < size {
		return face, x, y
	}
	u, v, axes := float64(2*x+1)/float64(size)-1, float64(2*y+1)/float64(size)-1, &faceAxes[face]
	var direction [3]float64
	for i := range direction {
		direction[i] = u*axes[0][i] + v*axes[1][i] + axes[2][i]
	}
	face = majorFace(direction)
	at := project(face, direction)
	texel := func(t float64) int { return int(clamp(t*float64(size), 0, float64(size-1))) }
	return face, texel(at[0]), texel(at[1])
}
