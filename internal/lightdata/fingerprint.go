package lightdata

// FingerprintOf returns the fingerprint of a *scarp.Scene. Package bake sets it, and so need not export it.
var FingerprintOf func(scene any) Fingerprint
