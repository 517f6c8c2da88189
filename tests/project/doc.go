// Package project holds the tests of the project as a whole: the allowed
// imports, the manual's commands, the release archives, and use from another module.
package project
