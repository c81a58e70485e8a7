package process

import "os"

// Hangup stands for a signal that a browser does not have.
var Hangup = os.Interrupt
