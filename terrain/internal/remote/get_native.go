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

const mostRedirects = 10

// newGetter returns a getter with its own cookies, since some archives redirect through a login that sets one.
func newGetter(address string) getter {
	jar, _ := cookiejar.New(nil) // it cannot fail
	client := &http.Client{Jar: jar, Transport: checkedRedirects{}, CheckRedirect: func(next *http.Request, earlier []*http.Request) error {
		if len(earlier) >= mostRedirects {
			return final{errors.New("the server redirects too many times")}
		}
		next.Header.Del("Referer") // which would tell the next server the query of the last
		return nil
	}}
	return func(ctx context.Context, span string) (response, error) {
		request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
		if err != nil {
			return response{}, final{unnamed(err)}
		}
		request.URL.RawQuery = strings.ReplaceAll(request.URL.RawQuery, " ", "%20") // as a browser does
		request.Header.Set("Range", span)
		r, err := client.Do(request)
		if err != nil {
			return response{}, unnamed(err)
		}
		status := strings.TrimSpace(fmt.Sprint(r.StatusCode, " ", http.StatusText(r.StatusCode))) // the server's own words may quote the query
		return response{r.StatusCode, status, r.Header.Get, r.ContentLength, r.Body}, nil
	}
}

// checkedRedirects refuses a malformed Location before [http.Client] does, whose error quotes it with its query.
type checkedRedirects struct{}

func (checkedRedirects) RoundTrip(request *http.Request) (*http.Response, error) {
	r, err := http.DefaultTransport.RoundTrip(request)
	if err != nil || r.StatusCode/100 != 3 {
		return r, err
	}
	if _, err := url.Parse(r.Header.Get("Location")); err != nil {
		_ = r.Body.Close()
		return nil, final{errors.New("the server redirects to something that is not a valid URL")}
	}
	return r, nil
}

// unnamed takes the address out of an error, since the caller names the file.
func unnamed(err error) error {
	if failure, ok := errors.AsType[*url.Error](err); ok {
		return failure.Err
	}
	return err
}
