package driver

import "github.com/cogentcore/webgpu/wgpu"

func (d *Device) compile(desc *wgpu.ShaderModuleDescriptor) (*wgpu.ShaderModule, error) {
	return validated(d, func() (*wgpu.ShaderModule, error) {
		module, err := d.raw.CreateShaderModule(desc)
		if err != nil {
			return nil, err
		}
		info, err := d.await(object(module).Call("getCompilationInfo"))
		if err != nil {
			return nil, err
		}
		messages := info.Get("messages")
		for i := range messages.Length() {
			if m := messages.Index(i); m.Get("type").String() == "error" {
				return nil, &CompileError{Line: m.Get("lineNum").Int(), Column: m.Get("linePos").Int(), Message: errorFromJS(m).Error()}
			}
		}
		return module, nil
	})
}

// workgroupCountReaders need not look: browsers supply num_workgroups in every dispatch.
func workgroupCountReaders(string) []string { return nil }
