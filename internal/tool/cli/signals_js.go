package cli

import "os"

func endingSignals() []os.Signal { return []os.Signal{os.Interrupt} }

func isClosedStdout(error) bool { return false }
