package scenefile

import "strings"

// memberValues is a member of a collection: its key, and its canonical values by their keys within it.
type memberValues struct {
	key    string
	values map[string]string
}

func (d *Document) contents(members []entry, canonical map[string]string) []memberValues {
	list := make([]memberValues, len(members))
	for i, m := range members {
		list[i] = memberValues{m.key, map[string]string{}}
		for _, e := range d.owned[m.key] {
			list[i].values[strings.TrimPrefix(e.key, m.key+".")] = canonical[e.key]
		}
	}
	return list
}

func (c memberValues) equals(other memberValues) bool {
	for key, value := range c.values {
		if other.values[key] != value {
			return false
		}
	}
	return len(c.values) == len(other.values)
}

// similarity scores the settings that two members share. An equal name outweighs all the rest, and an equal source counts double.
func (c memberValues) similarity(other memberValues) (score int) {
	for key, value := range c.values {
		switch {
		case other.values[key] != value:
		case key == "name":
			score += 100
		case key == "source":
			score += 2
		default:
			score++
		}
	}
	return score
}

// matchMembers returns for each member of a collection its index in an older version, or -1 if it is new.
// A list's members have no identity but their index, so they are tracked through insertions and deletions by their values.
func matchMembers(c collection, old, now []memberValues) (from []int) {
	from, taken := make([]int, len(now)), make([]bool, len(old))
	for i := range from {
		from[i] = -1
	}
	left := len(now)
	pair := func(i, j int) {
		if j >= 0 && j < len(old) && from[i] < 0 && !taken[j] {
			from[i], taken[j] = j, true
			left--
		}
	}
	if !c.isList {
		index := map[string]int{}
		for j, m := range old {
			index[m.key] = j + 1
		}
		for i, m := range now {
			pair(i, index[m.key]-1)
		}
		return from
	}
	// As in a diff, the lists' common start and end come first, and then whatever is unchanged in its place.
	for i := 0; i < min(len(old), len(now)) && now[i].equals(old[i]); i++ {
		pair(i, i)
	}
	for i, j := len(now)-1, len(old)-1; min(i, j) >= 0 && now[i].equals(old[j]); i, j = i-1, j-1 {
		pair(i, j)
	}
	for i := range min(len(old), len(now)) {
		if now[i].equals(old[i]) {
			pair(i, i)
		}
	}
	const maxCompared = 100 // the search is cubic, so with more unmatched members than this they are matched by position
	for left > 0 && left <= maxCompared {
		best, bestNow, bestOld := 0, 0, 0 // an identical member wins, then the most similar, then one at the same index
		for i := range now {
			for j := 0; j < len(old) && from[i] < 0; j++ {
				if taken[j] {
					continue
				}
				score := 2 * now[i].similarity(old[j])
				if score > 0 && now[i].equals(old[j]) {
					score += 1000
				}
				if score > 0 && i == j {
					score++
				}
				if score > best {
					best, bestNow, bestOld = score, i, j
				}
			}
		}
		if best == 0 {
			break
		}
		pair(bestNow, bestOld)
	}
	for i := range now { // the rest follow their predecessor
		if i == 0 {
			pair(0, 0)
		} else if from[i-1] >= 0 {
			pair(i, from[i-1]+1)
		}
	}
	return from
}
