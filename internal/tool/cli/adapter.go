package cli

import (
	"errors"
	"os"

	"github.com/scarp3d/scarp/gpu"
	"github.com/spf13/cobra"
)

// The environment variables that [gpu.Open] reads.
const (
	adapterVariable = "SCARP_ADAPTER"
	backendVariable = "SCARP_BACKEND"
)

// AdapterFlags adds --adapter and --backend to a command, and sets its PreRunE to check them before any work.
//
// The flags set the environment, so that they apply to every device that the program or a child process opens.
func AdapterFlags(command *cobra.Command) {
	flags := command.Flags()
	flags.Func("adapter", "the GPU: its number, its kind or part of its `name`, as scarp inspect lists them (default $"+adapterVariable+", or else the discrete card)",
		func(value string) error { return os.Setenv(adapterVariable, value) })
	flags.Func("backend", "the graphics `API`: vulkan, metal or d3d12 (default $"+backendVariable+", or else the first that drives the GPU)",
		func(value string) error { return os.Setenv(backendVariable, value) })
	Complete(command, "adapter", Words("discrete", "integrated", "software"))
	Complete(command, "backend", Words("vulkan", "metal", "d3d12"))
	command.PreRunE = func(*cobra.Command, []string) error { return checkAdapter() }
}

// checkAdapter opens the adapter that the user chose, if any. A machine with no adapter is not an error here,
// since some commands work without one.
func checkAdapter() error {
	if os.Getenv(adapterVariable) == "" && os.Getenv(backendVariable) == "" {
		return nil
	}
	switch device, err := gpu.Open(); {
	case err == nil:
		device.Close()
		return nil
	case errors.Is(err, gpu.ErrNoAdapter):
		return nil
	case errors.Is(err, gpu.ErrTimeout):
		return err
	default:
		return Usagef("%w", err)
	}
}
