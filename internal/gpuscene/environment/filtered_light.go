package environment

import "sync/atomic"

// filteredLight is a [distantLight] in the form that is uploaded. It is never changed.
type filteredLight struct {
	inputs       lightInputs
	mips         [][]byte // of the prefiltered panorama
	skyTable     []byte
	irradianceSH [shTerms]rgb
	sun          directionalLight
}

// lastAtmosphere is the light that any environment last computed for an atmosphere. A viewer draws one scene
// with several renderers as it starts, and in a browser the light takes a good part of a second.
var lastAtmosphere atomic.Pointer[filteredLight]

// filteredLight returns the light for a panorama of some width.
func (e *Environment) filteredLight(inputs lightInputs, width int) (*filteredLight, error) {
	const shMipsFromLast = 2 // the harmonics are projected from a mip of about 64x32 texels
	shareable := inputs.image == nil && inputs != lightInputs{} && width == tableWidth
	if last := lastAtmosphere.Load(); shareable && last != nil && last.inputs == inputs {
		return last, nil
	}
	light, err := e.distantLight(inputs, width)
	if err != nil {
		return nil, err
	}
	if light.panorama.width != width {
		light.panorama = resample(light.panorama, width)
	}
	chain := mipChain(light.panorama)
	filtered := &filteredLight{
		inputs: inputs, skyTable: light.skyTable.rgba16f(), sun: light.sun,
		irradianceSH: chain[mipCount(width)-1-shMipsFromLast].irradianceSH(),
	}
	for mip := range mipCount(width) {
		filtered.mips = append(filtered.mips, prefilter(chain, mip).rgba16f())
	}
	if shareable {
		lastAtmosphere.Store(filtered)
	}
	return filtered, nil
}
