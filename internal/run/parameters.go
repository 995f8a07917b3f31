package run

import (
	"slices"
	"strings"
)

// NamesParameters reports whether the name of a resource's type, such as
// "main.Params", says that it holds a model's parameters.
func NamesParameters(typeName string) bool {
	name := strings.ToLower(typeName)
	return slices.ContainsFunc([]string{"params", "parameters", "settings", "config"}, func(ending string) bool {
		return strings.HasSuffix(name, ending)
	})
}
