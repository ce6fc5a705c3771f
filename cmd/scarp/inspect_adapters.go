package main

import (
	"fmt"

	"github.com/scarp3d/scarp/gpu"
)

// adapterList is the machine's adapters, the preferred one first.
type adapterList []listedAdapter

type listedAdapter struct {
	Number int `json:"number"`
	gpu.Info
	Chosen bool `json:"chosen"` // by default, or by the flags and the environment
}

func inspectAdapters() (report, error) {
	adapters, err := gpu.Adapters()
	if err != nil {
		return nil, err
	}
	chosen, err := gpu.Options{}.Choose(adapters)
	var list adapterList
	for i, info := range adapters {
		list = append(list, listedAdapter{i, info, i == chosen})
	}
	return report{{"adapters", list}}, err
}

func (list adapterList) lines() (lines []string) {
	for _, adapter := range list {
		line := fmt.Sprintf("%d: %s, %s, %s", adapter.Number, adapter.Name, adapter.Backend, adapter.Kind)
		if adapter.Number == 0 {
			line += " (the default)"
		} else if adapter.Chosen {
			line += " (chosen)"
		}
		lines = append(lines, line)
	}
	return append(lines,
		"--adapter or SCARP_ADAPTER chooses one by its number, its kind or part of its name,",
		"and --backend or SCARP_BACKEND by its back end")
}
