package cli

import "os"

func terminationSignals() []os.Signal { return []os.Signal{os.Interrupt} }

func isClosedStdout(error) bool { return false }
