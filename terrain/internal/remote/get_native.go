//go:build !js

package remote

import (
	"context"
	"errors"
	"net/http"
	"net/url"
)

func get(ctx context.Context, address, span string) (response, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return response{}, final{unnamed(err)}
	}
	request.Header.Set("Range", span)
	r, err := http.DefaultClient.Do(request)
	if err != nil {
		return response{}, unnamed(err)
	}
	return response{r.StatusCode, r.Status, r.Header.Get, r.ContentLength, r.Body}, nil
}

// unnamed takes the address out of an error, since the caller names the file.
func unnamed(err error) error {
	if failure, ok := errors.AsType[*url.Error](err); ok {
		return failure.Err
	}
	return err
}
