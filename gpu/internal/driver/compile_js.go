package driver

import "github.com/cogentcore/webgpu/wgpu"

func (d *Device) compile(desc *wgpu.ShaderModuleDescriptor) (*wgpu.ShaderModule, error) {
	d.beginValidation()
	module, err := d.raw.CreateShaderModule(desc)
	if err == nil {
		err = d.firstCompileError(module)
	}
	return module, d.endValidation(err)
}

// firstCompileError waits for a module's compilation. Unlike the error scope's report, its error has a position.
func (d *Device) firstCompileError(module *wgpu.ShaderModule) error {
	info, err := d.await(object(module).Call("getCompilationInfo"))
	if err != nil {
		return err
	}
	messages := info.Get("messages")
	for i := range messages.Length() {
		if m := messages.Index(i); m.Get("type").String() == "error" {
			return &CompileError{Line: m.Get("lineNum").Int(), Column: m.Get("linePos").Int(), Message: errorFromJS(m).Error()}
		}
	}
	return nil
}

// workgroupCountReaders need not look: browsers supply num_workgroups in every dispatch.
func workgroupCountReaders(string) []string { return nil }
