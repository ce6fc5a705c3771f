//go:build !js

package remote

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"strings"
)

const maxRedirects = 10

// newGetter returns a getter with its own cookies, since some archives redirect through a login that sets one.
func newGetter(address string) getter {
	jar, _ := cookiejar.New(nil) // it cannot fail
	client := &http.Client{Jar: jar, Transport: checkedRedirects{}, CheckRedirect: func(next *http.Request, earlier []*http.Request) error {
		if len(earlier) >= maxRedirects {
			return permanentError{errors.New("the server redirects too many times")}
		}
		next.Header.Del("Referer") // it would leak the previous URL's query to the next server
		return nil
	}}
	return func(ctx context.Context, byteRange string) (response, error) {
		request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
		if err != nil {
			return response{}, permanentError{withoutURL(err)}
		}
		request.URL.RawQuery = strings.ReplaceAll(request.URL.RawQuery, " ", "%20") // as a browser does
		request.Header.Set("Range", byteRange)
		r, err := client.Do(request)
		if err != nil {
			return response{}, withoutURL(err)
		}
		status := strings.TrimSpace(fmt.Sprint(r.StatusCode, " ", http.StatusText(r.StatusCode))) // the server's reason phrase may quote the query
		return response{r.StatusCode, status, r.Header.Get, r.ContentLength, r.Body}, nil
	}
}

// checkedRedirects rejects a malformed Location header before [http.Client] does, because the client's error would quote the
// query.
type checkedRedirects struct{}

func (checkedRedirects) RoundTrip(request *http.Request) (*http.Response, error) {
	r, err := http.DefaultTransport.RoundTrip(request)
	if err != nil || r.StatusCode/100 != 3 {
		return r, err
	}
	if _, err := url.Parse(r.Header.Get("Location")); err != nil {
		_ = r.Body.Close()
		return nil, permanentError{errors.New("the server redirects to something that is not a valid URL")}
	}
	return r, nil
}

// withoutURL strips the URL from an error, since the caller names the file.
func withoutURL(err error) error {
	if failure, ok := errors.AsType[*url.Error](err); ok {
		return failure.Err
	}
	return err
}
