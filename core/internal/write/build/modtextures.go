package build

import "context"

func (w *modWriter) addTexture(context.Context, change) error { return nil }
